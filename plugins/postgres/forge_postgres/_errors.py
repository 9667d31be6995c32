"""Postgres's failures, in words that name the fix."""

import re

import psycopg

from forge_core import StoreError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_BY_STATE = {
    "25006": "It is read-only, as a standby is. Name the primary in the URL.",
    "42501": "Give the URL's user the right to create and use tables in that database.",
    "53100": "Free some disk space on the server, and resume the session.",
    "54000": "Use a shorter name or value.",
}
# A failure to connect has no SQLSTATE.
_BY_WORDS = {
    "password": "Check the user and the password in the URL.",
    r"database .* does not exist": "Create it with `createdb`, or correct its name in the URL.",
    r"role .* does not exist|pg_hba": "Check the user in the URL, and the server's pg_hba.conf.",
    "too many|connection slots": "Raise the server's max_connections, or lower pool_size in the URL.",
    "No space left": _BY_STATE["53100"],
}


def is_storable(text: str) -> bool:
    return "\0" not in text if text.isascii() else not _UNSTORABLE.search(text)


def unstorable() -> StoreError:
    return StoreError("Postgres cannot store text with a NUL character or a lone surrogate. Remove it.")


def closed() -> StoreError:
    return StoreError("The runtime was closed. Open the session again, with `runtime.session`.")


def explain(error: psycopg.Error, place: str) -> StoreError:
    if error.sqlstate == "22P05" or (isinstance(error, psycopg.DataError) and "NUL" in str(error)):
        return unstorable()
    # Only the first line: the others may quote what was being stored.
    cause = error.diag.message_primary or str(error).partition("\n")[0]
    cause = " ".join(re.sub(r"^connection (is bad|failed): (.* failed: )?(FATAL: )?", "", cause).split())
    advice = _BY_STATE.get(error.sqlstate or "") or next(
        (advice for words, advice in _BY_WORDS.items() if re.search(words, cause)),
        "Check that it is running, and that the URL names its host and port."
        if isinstance(error, psycopg.OperationalError)
        else "See the server's log.",
    )
    return StoreError(f"Postgres at {place} cannot be used: {cause.removesuffix('.')}. {advice}")
