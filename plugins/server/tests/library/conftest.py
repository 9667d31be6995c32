import pytest


class Client:
    """One user, on Forge's own routes. A call checks the status, and gives the data or the error."""

    def __init__(self, served, token):
        self.http, self.sdk = served.http_as(token), served.sdk_as(token)

    def __call__(self, request, body=None, status=None, **params):
        method, path = request.split(" ")
        reply = self.http.request(method, f"/api/forge/v1{path}", json=body, params=params)
        assert reply.status_code == status if status else reply.is_success, reply.text
        if reply.is_error:
            return reply.json()["error"]["message"]
        return reply.json()["data"] if reply.content else None

    def pages(self, path, key, **params):
        found, token = [], ""
        while token is not None:
            page = self.http.get(f"/api/forge/v1{path}", params=params | {"page_token": token}).json()
            found, token = (
                [*found, [each[key] for each in page["data"]]],
                page["pagination"]["next_page_token"],
            )
        return found


class Office:
    """Root is an admin, ada is in support and on apollo, and bob is in neither."""

    def __init__(self, served):
        self.served, self.runtime, self.run = served, served.runtime, served.run
        self.root = Client(served, served.token_for("root", role="admin"))
        self.ada = Client(
            served, served.token_for("ada", departments=["support"], projects=["apollo", "a/b"])
        )
        self.bob = Client(served, served.token_for("bob"))


@pytest.fixture
def open_office(start):
    def open_office(*steps, resources=None, **options):
        return Office(start(*steps, resources={"server": {"sign_in": True}} | (resources or {}), **options))

    return open_office


@pytest.fixture
def office(open_office):
    return open_office()
