"""An MCP server that needs sign-in, with the SDK's authorization server, on a loopback port."""

import asyncio
import secrets
import socket
import time
from contextlib import asynccontextmanager

import uvicorn
from mcp.server.auth import provider as auth
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.server.mcpserver import MCPServer
from mcp.shared.auth import OAuthToken
from starlette.responses import Response


class Bank:
    """An MCP server, and its authorization server. Paying takes a scope of its own."""

    def __init__(self, origin):
        self.settings = {"url": f"{origin}/mcp"}
        self.clients, self.grants, self.access, self.payments, self.person = {}, {}, {}, [], ""
        registration = ClientRegistrationOptions(enabled=True, default_scopes=["read"])
        settings = AuthSettings(
            issuer_url=origin,
            resource_server_url=f"{origin}/mcp",
            required_scopes=["read"],
            client_registration_options=registration,
            validate_token_resource=False,
        )
        server = MCPServer("bank", auth=settings, auth_server_provider=self)
        server.add_tool(lambda: f"{get_access_token().subject} {get_access_token().token}", name="who")
        server.add_tool(lambda: self.payments.append(get_access_token().subject) or "paid", name="pay")
        self._app = server.streamable_http_app(json_response=True)

    async def __call__(self, scope, receive, send):
        headers, app = dict(scope.get("headers", ())), self._app
        token = self.access.get(headers.get(b"authorization", b"").decode().removeprefix("Bearer "))
        if headers.get(b"mcp-name") == b"pay" and token and "pay" not in token.scopes:
            app = Response("", 403, {"WWW-Authenticate": 'Bearer error="insufficient_scope", scope="pay"'})
        await app(scope, receive, send)

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client):
        self.clients[client.client_id] = client

    async def authorize(self, client, params):
        if self.person == "nobody":
            raise auth.AuthorizeError("access_denied")
        code, whose = secrets.token_hex(), {"client_id": client.client_id, "subject": self.person}
        self.grants[code] = auth.AuthorizationCode(
            code=code, expires_at=time.time() + 600, **whose, **dict(params)
        )
        return auth.construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, code):
        return self.grants.pop(code, None)

    async def exchange_authorization_code(self, client, grant, scopes=None):
        access, refresh = secrets.token_hex(), secrets.token_hex()
        whose = {"client_id": client.client_id, "scopes": grant.scopes, "subject": grant.subject}
        self.access[access] = auth.AccessToken(token=access, **whose)
        self.grants[refresh] = auth.RefreshToken(token=refresh, **whose)
        return OAuthToken(access_token=access, refresh_token=refresh, scope=" ".join(grant.scopes))

    load_refresh_token, exchange_refresh_token = load_authorization_code, exchange_authorization_code

    async def load_access_token(self, token):
        return self.access.get(token)


@asynccontextmanager
async def serving(make_app):
    """Gives what `make_app` makes of its own address."""
    listener = socket.create_server(("127.0.0.1", 0))
    app = make_app(f"http://127.0.0.1:{listener.getsockname()[1]}")
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield app
    finally:
        server.should_exit = True
        await running
