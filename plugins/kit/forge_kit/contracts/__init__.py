"""What each kind of plugin must do, as tests. Subclass a suite, and give it the fixtures that it names."""

from forge_kit.contracts._store import StoreContract

__all__ = ["StoreContract"]
