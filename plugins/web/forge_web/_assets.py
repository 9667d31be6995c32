"""Styles, scripts and icons. Their address changes with their content, so browsers keep them for good."""

import hashlib
from functools import cache
from pathlib import Path

from litestar import Response, get
from litestar.params import FromPath

from forge_server import PUBLIC, Refusal

_FOLDER = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def address(name: str) -> str:
    """One version for all, because scripts import each other by relative addresses."""
    return f"/static/{_version()}/{name}"


@get("/static/{version:str}/{name:path}", opt=PUBLIC)
async def asset(version: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    if (content := _files().get(name := name.lstrip("/"))) is None:
        raise Refusal(404, "There is no such file.")
    keeping = "public, max-age=31536000, immutable" if version == _version() else "no-store"
    return Response(content, media_type=_TYPES[Path(name).suffix], headers={"Cache-Control": keeping})


@cache
def _files() -> dict[str, bytes]:
    found = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in found}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:12]
