import shutil

import pytest

from forge_kit.contracts import SkillLoaderContract


class TestDirectory(SkillLoaderContract):
    keeps_versions = False

    @pytest.fixture
    def publish(self, tmp_path):
        async def publish(files, executable):
            shutil.rmtree(folder := tmp_path / "refunds", ignore_errors=True)
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
                (folder / name).chmod(0o755 if name in executable else 0o644)
            return {"directory": str(folder)}

        return publish

    @pytest.fixture
    def absent(self, tmp_path):
        return {"directory": str(tmp_path / "absent")}
