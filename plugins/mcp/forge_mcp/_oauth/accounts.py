"""Who has signed in to one server, and the two halves of signing in."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Literal

from mcp.client import oauth

from forge_core import ConfigError, ForgeError, InputError, Runtime, ToolError

from .._failures import SignInRequired, cause_of, find, login_command
from .._settings import OAuthSettings, ServerSettings
from .app import build_app
from .vault import Vault

SignInState = Literal["signed_in", "needed", "not_needed"]


class Accounts:
    def __init__(self, runtime: Runtime, name: str, settings: ServerSettings) -> None:
        self.name, self.settings = name, settings.oauth or OAuthSettings()
        self._runtime, self._server = runtime, settings
        self._personal = settings.may_use_oauth and self.settings.grant == "authorization_code"

    async def credentials(self, user: str) -> tuple[str | None, oauth.UserAuth | None]:
        """Whose connection serves the user (None: the shared one), and what it sends."""
        with self._explained(user, f"MCP server {self.name!r} is unavailable", ToolError):
            if self.settings.grant == "client_credentials":
                return None, self._auth(self.settings.client_id)
            if self._personal and await self._auth(user).get_tokens():
                return user, self._auth(user)
        return None, None

    async def explain(self, user: str, error: oauth.OAuthError) -> str:
        """A refusal's cause and fix. Raises `SignInRequired` if signing in is the fix."""
        if not (self._personal and isinstance(error, oauth.AuthorizationRequiredError)):
            return self._cause_and_fix(user, error)
        challenge = error.challenge
        if challenge and error.auth is None and not await self._offers_oauth(user, challenge):
            return f"{cause_of(error)}. Check its headers, or give it an 'oauth' table if it uses OAuth."
        if challenge:
            await self._keep_challenge(user, challenge)
        more_access = bool(challenge and challenge.insufficient_scope)
        tokens = await self._auth(user).get_tokens()
        if challenge and more_access and tokens and set(challenge.scopes) <= set(tokens.requested_scopes):
            return (
                f"signing in did not grant the access that it needs ({' '.join(challenge.scopes)[:200]}). "
                f"Get that access, then run {login_command(self.name, user)}."
            )
        raise SignInRequired(self.name, user, more_access=more_access)

    async def start(self, user: str, browser: str, redirect_uri: str) -> oauth.AuthorizationRequest:
        """The address for the user to open. `browser` is a secret that `finish` must be given too."""
        self.require_personal()
        kept = await (await self._runtime.store()).get_value(self._challenge_key(user))
        challenge = oauth.Challenge(server_url=self._server.url, params=json.loads(kept)) if kept else None
        with self._explained(user, f"Signing in to {self.name!r} failed"):
            return await self._auth(user).start_authorization(
                challenge, session_id=browser, redirect_uri=redirect_uri
            )

    async def finish(self, user: str, browser: str, callback_url: str) -> None:
        """Store the tokens. Any process that has the same store and key can do this."""
        with self._explained(user, f"Signing in to {self.name!r} failed"):
            await self._app.finish_authorization(callback_url, user_id=user, session_id=browser)
        await self._keep_challenge(user, None)

    async def sign_out(self, user: str) -> bool:
        with self._explained(user, f"Signing out of {self.name!r} failed"):
            if not (self._personal and await self._auth(user).get_tokens()):
                return False
            await self._auth(user).delete_tokens()
            return True

    async def is_signed_in(self, user: str) -> bool:
        with self._explained(user, f"The sign-in to {self.name!r} cannot be checked"):
            return self._personal and (await self._auth(user).status()).state == "authorized"

    async def state(self, user: str) -> SignInState:
        """As far as the store knows. A kept challenge is a refusal since the user last signed in."""
        if not self._personal:
            return "not_needed"
        if await (await self._runtime.store()).get_value(self._challenge_key(user)):
            return "needed"
        if await self.is_signed_in(user):
            return "signed_in"
        return "needed" if self._server.oauth else "not_needed"

    def require_personal(self) -> None:
        if not self._personal:
            why = "its credentials are in the resources" if self._server.url else "it is a local program"
            raise InputError(f"MCP server {self.name!r} has no sign-in, because {why}.")

    @cached_property
    def _app(self) -> oauth.OAuthApp:
        try:
            return build_app(self._server.url, self.settings, Vault(self._runtime))
        except ValueError as error:
            where = f"{self._runtime.resources.origin}: mcp_servers.{self.name}.oauth"
            raise ConfigError(f"{where}: {error}.") from error

    def _auth(self, user: str) -> oauth.UserAuth:
        if not (user.strip() and user.isprintable()):
            raise InputError(f"{user!r} cannot be a user's name. Give one line of printable text.")
        return self._app.auth(self._server.url, user_id=user, account=self.name or "unnamed")

    async def _offers_oauth(self, user: str, challenge: oauth.Challenge) -> bool:
        """A 401 may only mean that an API key is wrong."""
        if self._server.oauth or challenge.resource_metadata_url:
            return True
        if challenge.params and not self._server.headers:  # It wants a bearer token, and got no key.
            return True
        with suppress(oauth.OAuthError):
            found = (await self._auth(user).discover()).authorization_server
            # For a server that publishes nothing, the SDK guesses endpoints, without this required field.
            return "response_types_supported" in found.model_dump()
        return False

    async def _keep_challenge(self, user: str, challenge: oauth.Challenge | None) -> None:
        """It says which scopes to ask for, and the sign-in may start in another process."""
        store, key = await self._runtime.store(), self._challenge_key(user)
        params = challenge.params if challenge else {}
        needed = {name: params[name] for name in ("error", "scope", "resource_metadata") if name in params}
        old, new = await store.get_value(key), json.dumps(needed) if challenge else None
        if old != new:
            await store.swap_values({key: (old, new)})

    def _challenge_key(self, user: str) -> str:
        digest = hashlib.sha256(json.dumps([self.name, self._server.url, user]).encode()).hexdigest()
        return f"mcp/challenge/{digest}"

    @contextmanager
    def _explained(self, user: str, what: str, kind: type[ForgeError] = ForgeError) -> Iterator[None]:
        try:
            yield
        except oauth.OAuthError as error:
            raise kind(f"{what}: {self._cause_and_fix(user, error)}") from error

    def _cause_and_fix(self, user: str, error: oauth.OAuthError) -> str:
        table = f"[mcp_servers.{self.name}.oauth]"
        if isinstance(error, oauth.PreRegistrationRequiredError):
            return (
                f"{error.issuer} does not let clients register themselves. Register one there, "
                f"and give its client_id, issuer and redirect_port in {table}."
            )
        if find(ForgeError, error):  # Ours says how to mend it.
            fix = ""
        elif isinstance(error, oauth.AuthorizationFailedError):
            fix = f"To try again, run {login_command(self.name, user)}."
        elif isinstance(error, oauth.OAuthUnavailableError):
            fix = "Check that the server is running, and try again."
        elif error.reason == "insecure_server_url":
            fix = "OAuth needs https, except on this machine."
        else:
            fix = f"Check the server's url, and {table}."
        return f"{cause_of(error)}. {fix}".strip()
