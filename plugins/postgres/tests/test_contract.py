from contextlib import asynccontextmanager

import pytest

from forge_core import Runtime
from forge_kit.contracts import StoreContract


class TestPostgres(StoreContract):
    @pytest.fixture
    def open_store(self, postgres):
        """With the collation and the isolation that would suit the store least."""
        url = postgres.new_database("TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")
        name = url.rpartition("/")[2]
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")

        @asynccontextmanager
        async def opened():
            async with Runtime(store=url) as runtime:
                yield await runtime.store()

        yield opened
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
