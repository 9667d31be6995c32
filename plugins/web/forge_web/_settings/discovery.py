"""Asking a provider which models it has, so that nobody has to type them."""

import re
from contextlib import suppress

from forge_server import Refusal
from forge_web._api import Client
from forge_web._forms import Json
from forge_web._settings.shared import OWN

MAX_FOUND = 300
_FIT = re.compile(r"[!-~]{1,200}")
_NOT_FOR_CHAT = re.compile(
    r"(?i)embed|rerank|moderation|whisper|transcribe|\btts\b|audio|realtime|dall-e|image|\bsora\b|\bveo\b|\bflux\b"
)


async def chat_models(api: Client, manifest: Json) -> list[str]:
    """Their ids. It is empty if the provider answers but has no list. A wrong key is a `Refusal`."""
    ids = await api.send("POST", f"{OWN}/provider-models", json={"manifest": manifest | {"models": []}})
    return [id for id in dict.fromkeys(ids) if _FIT.fullmatch(id) and not _NOT_FOR_CHAT.search(id)][
        :MAX_FOUND
    ]


async def located(api: Client, manifest: Json) -> tuple[Json, list[str]]:
    """With the address at which it has models: people often leave out the `/v1`."""
    if not re.fullmatch(r"https?://[^/?#]+/?", base_url := manifest.get("base_url") or ""):
        return manifest, await chat_models(api, manifest)
    with suppress(Refusal):
        if ids := await chat_models(api, manifest):
            return manifest, ids
    rooted = manifest | {"base_url": f"{base_url.rstrip('/')}/v1"}
    ids = await chat_models(api, rooted)
    return rooted if ids else manifest, ids


def as_models(ids: list[str], kept: list[Json]) -> list[Json]:
    """`kept`, and each id that is new. A name that is a path, as llama.cpp's ids are, would be hidden."""
    models = {model["name"]: model for model in kept}
    for id in ids:
        is_path = id.startswith(("/", "~", ".")) or id.endswith(".gguf") or "\\" in id
        name = re.split(r"[/\\]", id)[-1].removesuffix(".gguf") if is_path else id
        models.setdefault(name, {"name": name, "model_id": id})
    return [*models.values()]
