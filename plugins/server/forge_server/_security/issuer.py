"""The OpenID provider: its keys, its ID tokens and the code flow. Only `[server.oidc]` loads this."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote

import httpx2
from attrs import frozen
from authlib.integrations.httpx_client import AsyncOAuth2Client, OAuthError
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import BadSignatureError, InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry

from forge_core.plugin import describe_error
from forge_server._http.errors import Refusal
from forge_server._security.cookies import Login
from forge_server._security.refusals import NotSignedIn
from forge_server._settings import Oidc

logger = logging.getLogger("forge")

KEYS_SECONDS = 600
REFETCH_SECONDS = 5
"""However many tokens name a key that the issuer does not have."""
_TIMEOUT_SECONDS = 10
_CLOCK_SKEW_SECONDS = 60
# None with a shared secret, for which anyone could use the public key.
_ALGORITHMS = [f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)]
_ALGORITHMS += ["Ed25519", "EdDSA"]  # The second is its older name.
_MALFORMED = (JoseError, ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""The libraries raise more than their own errors for JSON of the wrong shape."""


class IssuerUnusable(Refusal):
    def __init__(self, issuer: str, cause: str) -> None:
        advice = "Try again later, or have the operator check [server.oidc]."
        super().__init__(424, f"The sign-in provider {issuer} cannot be used: {cause.rstrip('.')}. {advice}")
        self.cause = cause


@frozen
class _Published:
    authorization_endpoint: str
    token_endpoint: str
    secret_in_body: bool
    keys: KeySet
    fetched_at: float


class Issuer:
    """Asked on first use, so that the server starts, and API tokens work, while the issuer is down."""

    def __init__(self, settings: Oidc, callback_url: str) -> None:
        self._settings, self._callback_url = settings, callback_url
        self._signatures = JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
        self._known: _Published | None = None
        self._failure, self._asked_at, self._asking = "", -math.inf, asyncio.Lock()

    async def login_url(self, login: Login) -> str:
        challenge: Callable[[str], str] = create_s256_code_challenge
        url: str = prepare_grant_uri(
            (await self._published()).authorization_endpoint,
            self._settings.client_id,
            "code",
            self._callback_url,
            [*dict.fromkeys(["openid", *self._settings.scopes])],
            login.state,
            nonce=login.nonce,
            code_challenge=challenge(login.verifier),
            code_challenge_method="S256",
        )
        return url

    async def redeem(self, code: str, login: Login) -> dict[str, Any]:
        """The claims of whoever the code was issued for."""
        published = await self._published()
        method = "client_secret_post" if published.secret_in_body else "client_secret_basic"
        async with self._client(method if self._settings.client_secret else "none") as client:
            try:
                tokens = await client.fetch_token(
                    published.token_endpoint,
                    grant_type="authorization_code",
                    code=code,
                    code_verifier=login.verifier,
                    redirect_uri=self._callback_url,
                )
            except OAuthError as error:
                raise NotSignedIn(
                    f"The sign-in provider refused: {error.error!r:.80}. Sign in again."
                ) from None
            id_token = str(tokens["id_token"])
        return await self.claims(id_token, login.nonce)

    async def claims(self, id_token: str, nonce: str | None = None) -> dict[str, Any]:
        """Those of an ID token that this issuer signed for this client, and that has not expired."""
        try:
            token = await self._decoded(id_token)
            claims = CodeIDToken(
                token.claims,
                token.header,
                {
                    "iss": {"essential": True, "value": self._settings.issuer},
                    "aud": {"essential": True, "value": self._settings.client_id},
                },
                {"client_id": self._settings.client_id, "nonce": nonce},
            )
            claims.validate(leeway=_CLOCK_SKEW_SECONDS)
        except _MALFORMED as error:
            cause = str(error).rstrip(": ") if isinstance(error, JoseError) else "it is malformed"
            raise NotSignedIn(f"The ID token is refused ({cause[:200]}). Sign in again.") from None
        return dict(claims)

    async def _decoded(self, id_token: str) -> jwt.Token:
        try:
            return jwt.decode(id_token, (await self._published()).keys, registry=self._signatures)
        except (InvalidKeyIdError, BadSignatureError):  # The issuer may have new keys.
            return jwt.decode(id_token, (await self._refetched()).keys, registry=self._signatures)

    async def _published(self) -> _Published:
        """The last keys still serve while the issuer is slow or down."""
        known = self._known
        if known and (time.monotonic() - known.fetched_at < KEYS_SECONDS or self._asking.locked()):
            return known
        try:
            return await self._refetched()
        except IssuerUnusable:
            if known:
                return known
            raise

    async def _refetched(self) -> _Published:
        async with self._asking:
            if time.monotonic() - self._asked_at >= REFETCH_SECONDS:
                try:
                    self._known, self._failure = await self._fetch(), ""
                except IssuerUnusable as error:
                    logger.warning(str(error))
                    self._failure = error.cause
                self._asked_at = time.monotonic()
        if self._failure or not self._known:
            raise IssuerUnusable(self._settings.issuer, self._failure)
        return self._known

    async def _fetch(self) -> _Published:
        issuer = self._settings.issuer
        async with self._client("none") as client:

            async def fetch(url: str) -> Any:
                return (await client.request("GET", url, withhold_token=True)).raise_for_status().json()

            found = await fetch(f"{issuer.removesuffix('/')}/.well-known/openid-configuration")
            if found["issuer"] != issuer:
                raise IssuerUnusable(issuer, f"it calls itself {found['issuer']!r:.200}")
            methods = found.get("token_endpoint_auth_methods_supported", ["client_secret_basic"])
            return _Published(
                str(found["authorization_endpoint"]),
                str(found["token_endpoint"]),
                "client_secret_basic" not in methods,
                KeySet.import_key_set(await fetch(found["jwks_uri"])),
                time.monotonic(),
            )

    @asynccontextmanager
    async def _client(self, method: str) -> AsyncIterator[AsyncOAuth2Client]:
        """One for each use, since it keeps the tokens that it fetched. Building it reads certificates."""
        settings = self._settings
        id, secret = settings.client_id, settings.client_secret
        if secret and method == "client_secret_basic":  # RFC 6749, 2.3.1. Authlib leaves this out.
            id, secret = quote(id, safe=""), quote(secret, safe="")
        try:
            client = await asyncio.to_thread(AsyncOAuth2Client, id, secret, method, timeout=_TIMEOUT_SECONDS)
            async with asyncio.timeout(_TIMEOUT_SECONDS), client:
                yield client
        except httpx2.HTTPStatusError as error:
            cause = f"{error.request.url} answered {error.response.status_code}"
            raise IssuerUnusable(settings.issuer, cause) from error
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
            raise IssuerUnusable(
                settings.issuer, f"it cannot be reached ({describe_error(error)})"
            ) from error
        except _MALFORMED as error:
            cause = f"its answer is not OpenID Connect ({describe_error(error):.200})"
            raise IssuerUnusable(settings.issuer, cause) from error
