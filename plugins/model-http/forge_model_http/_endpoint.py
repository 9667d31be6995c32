"""Posting a request until it gives a reply, or until there is no point in trying again."""

import asyncio
import base64
import random
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

from yarl import URL

from forge_core import ConfigError, Reply
from forge_core.plugin import ModelRequest, ReplyStream

from ._client import Client
from ._failures import Failure, NoModelList
from ._responses import Decoder, read_document, read_reply
from ._settings import HttpSettings
from ._wording import Wording

_DOCUMENT_SECONDS = 30


class Endpoint:
    """One URL of a provider.

    Args:
        path: What follows `base_url`.
        headers: The format's own, such as the one with the key. Those of the settings replace them.
        fixes: For a refusal that mentions one of these words, what to advise, as in `Failure.fix`.
    """

    def __init__(
        self,
        client: Client,
        settings: HttpSettings,
        path: str,
        headers: Mapping[str, str],
        fixes: Mapping[str, str],
    ) -> None:
        self._client, self._settings = client, settings
        self._path, self._url = path, _join(settings.base_url, path, path)
        given = {"content-type": "application/json", "user-agent": "forge", **headers, **settings.headers}
        self._headers = {name.lower(): value for name, value in given.items()} | _basic_auth(self._url)
        self._wording = Wording(settings, self._url, fixes)
        self._url = self._url.with_user(None)

    async def reply(
        self,
        request: ModelRequest,
        stream: ReplyStream,
        body: Sequence[bytes],
        new_decoder: Callable[[], Decoder],
    ) -> Reply:
        """Raises `ModelError`: `ContextOverflow` for a full context, `Refused` for a bad request."""
        seconds = self._settings.idle_timeout
        for attempt in count(1):
            try:
                async with self._client.request(self._url, self._headers, body, seconds) as response:
                    return await read_reply(response, new_decoder())
            except Failure as error:
                failure = error
            if (delay := self._delay(failure, attempt)) is None:
                break
            stream.restart(self._wording.cause(request.provider, failure), delay)
            await asyncio.sleep(delay)
        # Raised out here, so that it is not chained to the server's own words, which may quote the key.
        raise self._wording.error(request.provider, request.model, failure, attempt)

    async def list_models(self, provider: str, path: str, read: Callable[[Any], list[str]]) -> list[str]:
        """Fetch the names from another path, which may have a query, in one attempt.

        `read` takes them from the JSON, and may trust its shape as a `Decoder` does. Raises `ModelError`.
        """
        url = _join(self._settings.base_url, self._path, path)
        seconds = min(self._settings.idle_timeout, _DOCUMENT_SECONDS)
        try:
            async with self._client.request(url.with_user(None), self._headers, None, seconds) as response:
                return await read_document(response, read)
        except Failure as error:
            failure = error
        worded = Wording(self._settings, url, {}).error(provider, "", failure)
        raise NoModelList(str(worded)) if failure.status in (404, 405, 501) else worded

    def _delay(self, failure: Failure, attempt: int) -> float | None:
        """The wait before another attempt, if one is worth making."""
        first, longest = self._settings.retry_delay, self._settings.max_retry_delay
        if not failure.transient or attempt > self._settings.max_retries:
            return None
        if failure.retry_after:  # As in the official SDKs, 0 or a past date means the usual backoff.
            return failure.retry_after if failure.retry_after <= longest else None
        return min(first * (2.0 ** min(attempt - 1, 64) + random.random()), longest)


def _basic_auth(url: URL) -> dict[str, str]:
    if not (url.user or url.password):
        return {}
    credentials = f"{url.user or ''}:{url.password or ''}".encode()
    return {"authorization": f"Basic {base64.b64encode(credentials).decode()}"}


def _join(base_url: str, own_path: str, path: str) -> URL:
    """Keeps any query, such as Azure's `api-version`, and accepts a `base_url` that ends in `own_path`."""
    root, _, query = base_url.partition("#")[0].partition("?")
    root = re.sub(r"(?<!:)//+", "/", root)  # A variable that ends in a slash may be followed by a path.
    root = root.replace("/openai/v1/openai/v1", "/openai/v1")  # Azure's endpoint is given with it or without.
    if query:
        path += f"{'&' if '?' in path else '?'}{query}"
    try:
        return URL(f"{root.rstrip('/').removesuffix(own_path)}{path}")
    except ValueError:
        raise ConfigError("The provider's base_url has a host that is not valid. Correct it.") from None
