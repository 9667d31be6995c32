import pytest

from forge_kit.contracts import SkillLoaderContract


class TestGit(SkillLoaderContract):
    @pytest.fixture
    def publish(self, repo):
        async def publish(files, executable):
            repo.git("rm", "-r", "skills")
            repo.commit({f"skills/refunds/{name}": content for name, content in files.items()})
            for name in executable:
                (repo.folder / "skills/refunds" / name).chmod(0o755)
            repo.commit()
            return {"git": repo.url, "path": "skills/refunds"}

        return publish

    @pytest.fixture
    def absent(self, repo):
        return {"git": repo.url, "path": "skills/absent"}
