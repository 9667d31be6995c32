"""A git skill's manifest."""

from collections.abc import Iterable
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from attrs import evolve, field, frozen

from forge_core import ConfigError, Runtime
from forge_core.plugin import Section, SkillLoader
from forge_server._resources.manifests import Change, Json, Manifest, mounted, require_fit
from forge_server._resources.redaction import REDACTED, check_url


@frozen
class TokenAuth:
    token: str = field(repr=False)


@frozen(kw_only=True)
class GitSkill(Manifest):
    noun, section = "skill", Section("resources", "skills", dict[str, Any])

    type: Literal["git"] = "git"
    name: str
    url: str
    ref: str = ""
    path: str | None = None
    description: str = ""
    auth: TokenAuth | None = None

    @property
    def key(self) -> str:
        return self.name

    @property
    def address(self) -> str:
        return self.url

    @staticmethod
    def named_by(spec: Json) -> Iterable[str]:
        return mounted(spec.get("skills"))

    @classmethod
    def from_file(cls, runtime: Runtime, name: str, table: Json) -> Self:
        """One that is not fetched over HTTP has an empty `url`."""
        texts = {key: runtime.resources.secrets.clean(str(value)) for key, value in table.items()}
        skill = cls(name=name, url="", description=texts.get("description", ""))
        if not _is_plain_http(url := texts.get("git", "")):
            return skill
        auth = TokenAuth(REDACTED) if "token" in table else None
        return evolve(skill, url=url, ref=texts.get("ref", ""), path=texts.get("path"), auth=auth)

    def with_secrets(self, change: Change) -> Self:
        return evolve(self, auth=self.auth and TokenAuth(change("auth.token", self.auth.token)))

    def table(self, runtime: Runtime) -> Json:
        check_url("url", self.url)  # Git's other schemes read this machine's files or use its keys.
        if "?" in self.url:
            raise ConfigError("url: remove the query. Give a branch as `ref`, and credentials under `auth`.")
        source = {"git": self.url, "ref": self.ref, "path": self.path or ""}
        source |= {"token": self.auth.token} if self.auth else {}
        loaders = runtime.plugins.collect("forge_skill_loaders", SkillLoader)
        settings = next((loader.settings for loader in loaders if loader.name == "git"), None)
        require_fit(runtime, settings, source, "skills from git")
        return source | {"description": self.description}


@frozen(kw_only=True)
class RegistrySkill:
    """Known, so that it can be refused in words."""

    type: Literal["truefoundry"]
    name: str = ""
    description: str = ""
    display_name: str = ""
    repository_name: str = ""
    version: int = 0


def as_git(manifest: GitSkill | RegistrySkill) -> GitSkill:
    if isinstance(manifest, RegistrySkill):
        raise ConfigError(
            "Forge has no skill of type 'truefoundry'. Publish it to Forge's own registry, "
            "which needs no setting, and mount it by its fqn."
        )
    return manifest


def _is_plain_http(url: str) -> bool:
    try:
        return urlsplit(url).scheme in ("http", "https") and not set("@?#") & set(url)
    except ValueError:
        return False
