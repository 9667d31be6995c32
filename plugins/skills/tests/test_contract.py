import shutil

import pytest

from forge_core.testing import call
from forge_kit.contracts import ContextManagerContract, SkillLoaderContract, ToolSourceContract
from support import ROOT

BAR_CHARTS = ROOT / "contrib/analyst/skills/bar-charts"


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


@pytest.mark.usefixtures("bubblewrap")
class Mounted:
    plugin_name = "skills"

    @pytest.fixture
    def forge_options(self):
        return {"resources": {"skills": {"bar-charts": {"directory": str(BAR_CHARTS)}}}}

    @pytest.fixture
    def spec(self):
        return {"skills": ["bar-charts"], "config": {"sandbox": {"enabled": True}}}


class TestPrompt(Mounted, ContextManagerContract):
    pass


class TestTools(Mounted, ToolSourceContract):
    @pytest.fixture
    def calls(self):
        return [call("load_skill", name="bar-charts")]
