import pytest

from forge_kit.contracts import SkillLoaderContract
from forge_registry import Registry


class TestPublishedSkills(SkillLoaderContract):
    @pytest.fixture
    def forge_options(self):
        return {"resources": {"tenant": "acme"}}

    @pytest.fixture
    def publish(self, forge_runtime):
        async def publish(files, executable):
            published = await Registry(forge_runtime).skills.publish(
                "playbooks", files, executable=executable
            )
            return {"fqn": published.skill.fqn}

        return publish

    @pytest.fixture
    def absent(self):
        return {"fqn": "agent-skill:acme/playbooks/absent:1"}
