"""What an operator writes about a repository. No message repeats an address, which may hold a secret."""

import os
import re
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from attrs import field, frozen, validators

SCHEMES = ("https", "http", "ssh", "git", "file")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_SCP_LIKE = re.compile(r"(\w[\w.-]*@)?\w[\w.-]*:(?![:-])[^@]+")
_NOT_IN_REF = re.compile(r"^[-+/]|[\s~^:?*\[\\]|\.\.|@\{")


@frozen(kw_only=True)
class Remote:
    git: str
    """The repository: a URL, `USER@HOST:PATH` or a folder."""
    ref: str = ""
    """A branch, a tag or a full commit id. By default, the default branch."""
    token: str = field(default="", repr=False)
    """`TOKEN` or `USER:TOKEN`, sent only over https or to loopback."""
    timeout: float = field(default=60, validator=validators.gt(0))
    """Seconds for a fetch."""
    max_mb: int = field(default=100, validator=validators.gt(0))
    """The most that a fetch may download."""

    def __attrs_post_init__(self) -> None:
        _check_address(self.git)
        if _NOT_IN_REF.search(self.ref) or not self.ref.isprintable():
            raise ValueError(f"'ref' cannot be {self.ref!r}. Give a branch, a tag or a full commit id.")
        if not self.token.isprintable():
            raise ValueError("'token' must be one line of text.")
        parts = urlsplit(self.git)
        if (
            self.token
            and parts.scheme != "https"
            and (parts.scheme != "http" or parts.hostname not in _LOOPBACK)
        ):
            raise ValueError("a 'token' is sent only over https. Give an https address, or remove the token.")

    @property
    def is_local(self) -> bool:
        return self.git.startswith("file://") or _is_path(self.git)

    def address(self, base: Path) -> str:
        """A path counts from `base`."""
        return os.path.normpath(base / os.path.expanduser(self.git)) if _is_path(self.git) else self.git  # noqa: PTH111


@frozen(kw_only=True)
class GitSkill(Remote):
    path: str = ""
    """The skill's folder in the repository."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if ".." in self.folder.split("/") or self.folder.startswith("-") or not self.path.isprintable():
            raise ValueError(f"'path' cannot be {self.path!r}. Give a folder inside the repository.")

    @property
    def folder(self) -> str:
        """`path` as git writes it."""
        path = PurePosixPath(self.path.replace("\\", "/").lstrip("/"))
        return "/".join((path.parent if path.name.lower() == "skill.md" else path).parts)


def _is_path(address: str) -> bool:
    return ":" not in address.partition("/")[0]


def _check_address(address: str) -> None:
    if not _is_address(address):
        raise ValueError(
            "'git' is not the address of a repository. "
            f"Give a URL ({', '.join(SCHEMES)}), USER@HOST:PATH, or a folder."
        )
    parts = urlsplit(address)
    is_http = parts.scheme in ("http", "https")
    if parts.password is not None or (is_http and ("@" in address or parts.query or parts.fragment)):
        raise ValueError(
            "'git' must hold no user, password, query or fragment. Give a branch as 'ref', "
            'and credentials as token = "${TOKEN}" or token = "USER:${TOKEN}".'
        )


def _is_address(address: str) -> bool:
    if not address or address != address.strip() or address.startswith("-") or not address.isprintable():
        return False
    if "://" not in address:
        return _is_path(address) or bool(_SCP_LIKE.fullmatch(address))
    try:
        parts = urlsplit(address)
        _ = parts.port  # What is no number here may be the start of a password.
    except ValueError:
        return False
    scheme = address.partition("://")[0]
    return scheme == "file" or (
        scheme in SCHEMES and bool(re.fullmatch(r"(\w.*@)?[\w\[][^@]*", parts.netloc))
    )
