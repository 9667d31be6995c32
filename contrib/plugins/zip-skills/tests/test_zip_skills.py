from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from forge_core import ConfigError
from forge_kit.contracts import SkillLoaderContract


class TestZip(SkillLoaderContract):
    @pytest.fixture(params=["", "refunds/"], ids=["its contents", "its folder"])
    def publish(self, request, tmp_path):
        async def publish(files, executable):
            with ZipFile(path := tmp_path / "refunds.zip", "w") as archive:
                for name, content in files.items():
                    entry = ZipInfo(request.param + name)
                    entry.external_attr = (0o755 if name in executable else 0o644) << 16
                    archive.writestr(entry, content, ZIP_DEFLATED)
            return {"zip": str(path)}

        return publish

    @pytest.fixture
    def absent(self, tmp_path):
        return {"zip": str(tmp_path / "absent.zip")}

    async def test_a_bad_archive_is_refused(self, publish, load):
        for files, complaint in [
            ({"README.md": b""}, "one SKILL.md"),
            ({"SKILL.md": b"", "../beside": b""}, "leads outside"),
            ({"SKILL.md": bytes(21 * 2**20)}, "20 MiB"),
        ]:
            with pytest.raises(ConfigError, match=complaint):
                await load(await publish(files, ()))
