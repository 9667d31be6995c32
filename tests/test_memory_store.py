from contextlib import nullcontext

import pytest

from forge_core.testing import MemoryStore
from forge_kit.contracts import StoreContract


class TestMemoryStore(StoreContract):
    @pytest.fixture
    def open_store(self):
        store = MemoryStore()
        return lambda: nullcontext(store)
