"""Telling the user about a failure: the provider, the cause and the fix, and no secret."""

from collections.abc import Mapping

from yarl import URL

from forge_core import ModelError
from forge_core.plugin import ContextOverflow

from ._failures import Failure, Refused, TooLarge
from ._settings import HttpSettings

_MAX_DETAIL = 500
_MIN_SECRET_LENGTH = 8


class Wording:
    def __init__(self, settings: HttpSettings, url: URL, fixes: Mapping[str, str]) -> None:
        self._settings, self._fixes = settings, fixes
        self._address = url.with_user(None).with_query(None)
        tokens = [token for value in settings.headers.values() for token in value.split()[-1:]]
        # Hiding every short value, such as a version, would damage the message.
        maybe_secret = [text for text in (*tokens, *url.query.values()) if len(text) >= _MIN_SECRET_LENGTH]
        secrets = [text for text in (settings.api_key, url.password) if text and len(text) > 3]
        self._secrets = sorted(secrets + maybe_secret, key=len, reverse=True)

    def cause(self, provider: str, failure: Failure) -> str:
        cause = self._safe(f"{failure.cause}: {failure.detail}" if failure.detail.strip() else failure.cause)
        return f"The provider {provider!r} ({self._address}) {cause.removesuffix('.')}."

    def error(self, provider: str, model: str, failure: Failure, attempts: int = 1) -> ModelError:
        message = self._message(provider, model, failure, attempts)
        if failure.overflowed:
            return (
                TooLarge(message, self._safe(failure.detail))
                if failure.status == 413
                else ContextOverflow(message)
            )
        return Refused(message, self._safe(failure.detail)) if failure.refused else ModelError(message)

    def _message(self, provider: str, model: str, failure: Failure, attempts: int) -> str:
        sentences = [self.cause(provider, failure)]
        if attempts > 1:
            sentences.append(f"It was tried {attempts} times.")
        table = f"providers.{provider}"
        if (wait := failure.retry_after or 0) > self._settings.max_retry_delay:
            sentences.append(f"It asks for a wait of {wait:,.0f} seconds, more than {table}.max_retry_delay.")
        mentioned = (fix for word, fix in self._fixes.items() if word in failure.detail)
        fix = next(mentioned, failure.fix) if failure.refused else failure.fix
        if not model and "{model" in fix:
            fix = "Check {table}.base_url, which often ends in /v1, and {key}."
        return " ".join([*sentences, fix.format(table=table, key=self._key(table), model=model)])

    def _key(self, table: str) -> str:
        notes = [f"by default, {self._settings.key_variable}"] if self._settings.key_variable else []
        if not self._settings.api_key:
            notes.append("it is not set")
        return f"{table}.api_key ({'; '.join(notes)})" if notes else f"{table}.api_key"

    def _safe(self, text: str) -> str:
        """One short line, which cannot drive a terminal."""
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        line = "".join(filter(str.isprintable, " ".join(text[: _MAX_DETAIL * 4].split())))
        return line if len(line) <= _MAX_DETAIL else f"{line[:_MAX_DETAIL]}…"
