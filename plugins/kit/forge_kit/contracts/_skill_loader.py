"""What every skill loader must do."""

import asyncio

import pytest

from forge_core import ForgeError
from forge_core.plugin import parse_as
from forge_kit.contracts._suite import Suite

SKILL_MD = b"---\nname: refunds\ndescription: How to refund an order.\n---\nQuote prices in cents.\r\n"
FILES = {
    "SKILL.md": SKILL_MD,
    "scripts/refund.sh": b"#!/bin/sh\necho refunded\n",
    "assets/deep/é 漢.bin": bytes(range(256)),
    "empty.txt": b"",
    "old.md": b"Soon gone.",
}
CHANGED = {"SKILL.md": SKILL_MD + b"Round down.\n"}
EXECUTABLE = frozenset({"scripts/refund.sh"})


class SkillLoaderContract(Suite):
    """The hook `forge_skill_loaders`.

    Give it the fixtures `publish` and `absent`. `await publish(files, executable)` makes those bytes, by
    path, the newest version of the skill `refunds`, and gives its `[skills.NAME]` table. `absent` is the
    table of a skill that does not exist.
    """

    keeps_versions = True
    """False for a source with no history, which gives its files as they are now, whatever the pin."""

    @pytest.fixture
    def load(self, forge_runtime):
        async def load(table, pin=None):
            loaders = [
                each for each in forge_runtime.plugins.collect("forge_skill_loaders") if each.name in table
            ]
            assert len(loaders) == 1, f"One key must name a loader.{forge_runtime.plugins.failures_note()}"
            return await loaders[0].load(forge_runtime, parse_as(loaders[0].settings, table), pin)

        return load

    async def test_every_file_arrives_byte_for_byte(self, publish, load):
        skill = await load(await publish(FILES, EXECUTABLE))
        assert dict(skill.files) == FILES
        assert (skill.executable, skill.warnings) == (EXECUTABLE, ())

    async def test_loads_of_one_version_agree_even_side_by_side(self, publish, load):
        table = await publish(FILES, EXECUTABLE)
        first, *others = await asyncio.gather(*(load(table) for _ in range(3)))
        assert first.pin
        assert [*others, await load(table, first.pin)] == [first] * 3

    async def test_a_new_version_has_a_new_pin_and_the_same_source(self, publish, load):
        old = await load(await publish(FILES, EXECUTABLE))
        new = await load(await publish(CHANGED, frozenset()))
        assert dict(new.files) == CHANGED
        assert new.pin != old.pin
        assert new.source == old.source != ""

    async def test_a_pin_never_stands_for_other_files(self, publish, load):
        old = await load(table := await publish(FILES, EXECUTABLE))
        await publish(CHANGED, frozenset())
        again = await load(table, old.pin)
        expected = (FILES, True) if self.keeps_versions else (CHANGED, False)
        assert (dict(again.files), again.pin == old.pin) == expected

    async def test_a_foreign_pin_is_refused_or_replaced(self, publish, load):
        """The table of a pinned skill may have been changed to this loader's."""
        skill = await load(table := await publish(FILES, EXECUTABLE))
        [found] = await asyncio.gather(load(table, "../another loader's"), return_exceptions=True)
        assert isinstance(found, ForgeError) or found == skill

    async def test_an_absent_skill_is_a_forge_error(self, load, absent):
        with pytest.raises(ForgeError, match=r"\w"):
            await load(absent)
