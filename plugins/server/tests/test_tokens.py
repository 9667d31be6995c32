"""API tokens."""

from litestar import get

from forge_server import Caller
from support import plugin


@get("/who")
async def who(registry: Caller) -> str:
    return registry.user


def test_a_token_names_its_user(start):
    served = start(resources={"server": {"sign_in": True}}, plugins=[plugin("who", routes=[who])])
    assert served.http_as(served.token_for("ada")).get("/who").text == "ada"
    assert served.http.get("/who").status_code == 401
