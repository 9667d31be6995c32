import pytest

from forge_kit.contracts import StoreContract
from forge_sql._store import open_store


class TestSqlite(StoreContract):
    @pytest.fixture
    def open_store(self, tmp_path):
        return lambda: open_store(f"sqlite:///{tmp_path}/log.db")
