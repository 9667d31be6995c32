"""Why a sign-in fails."""

from forge_server._http.errors import Refusal


class NotSignedIn(Refusal):
    """The caller has not shown who they are."""

    def __init__(self, message: str) -> None:
        super().__init__(401, message, headers={"WWW-Authenticate": "Bearer"})


class NotAdmitted(Refusal):
    """They have, and may not come in."""

    def __init__(self, message: str) -> None:
        super().__init__(403, message)


def no_access(user: str) -> NotAdmitted:
    return NotAdmitted(f"The user {user!r} has no access here. Ask an admin.")
