import json
import sqlite3
from contextlib import closing

import pytest

from forge_core import ConfigError
from forge_core.testing import call
from forge_kit.contracts import ToolSourceContract

pytestmark = pytest.mark.asyncio
SPEC = {"model": "test/model", "sqlite_databases": ["shop"]}
FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"


@pytest.fixture
def forge_options(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "100% shop?.db")) as db:
        db.executescript("CREATE TABLE orders (id, item); INSERT INTO orders VALUES (1, 'Lamp'), (2, x'ff');")
    return {"resources": {"sqlite_databases": {"shop": {"path": str(path)}}}}


@pytest.fixture
def query(forge_runtime, forge_model):
    async def query(sql, **config):
        forge_model.add(call("shop__query", sql=sql), "Done.")
        await (await (await forge_runtime.session(spec=SPEC | {"config": config})).send("Look."))
        return forge_model.requests[-1].messages[-1]

    return query


class TestContract(ToolSourceContract):
    plugin_name = "sqlite-query"

    @pytest.fixture
    def spec(self):
        return SPEC

    @pytest.fixture
    def calls(self):
        return [call("shop__query", sql="SELECT * FROM orders")]


async def test_the_model_sees_the_tables_and_gets_rows(query, forge_model):
    table = json.loads((await query("SELECT * FROM orders")).text)
    assert table == {"columns": ["id", "item"], "rows": [[1, "Lamp"], [2, "ff"]], "more": False}
    assert "CREATE TABLE orders" in forge_model.requests[0].tools[0].description


async def test_nothing_can_be_written(query, tmp_path):
    for sql in ("DELETE FROM orders", f"VACUUM INTO '{tmp_path}/copy'", f"ATTACH '{tmp_path}/copy' AS copy"):
        assert (await query(sql)).outcome == "error"
    assert not (tmp_path / "copy").exists()


async def test_an_endless_query_is_cut_short(query):
    assert json.loads((await query(FOREVER.format("i"))).text)["more"]
    assert (await query(FOREVER.format("count(*)"), tool_timeout=0.1)).outcome != "ok"


async def test_an_unknown_database_is_refused(forge_runtime):
    with pytest.raises(ConfigError, match="Did you mean 'shop'"):
        forge_runtime.check(forge_runtime.spec(SPEC | {"sqlite_databases": ["shops"]}))
