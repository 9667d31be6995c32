"""What every store must do."""

from forge_kit.contracts._store.claims import Claims
from forge_kit.contracts._store.listing import Listing
from forge_kit.contracts._store.logs import Logs
from forge_kit.contracts._store.turns import Turns
from forge_kit.contracts._store.values import Values
from forge_kit.contracts._store.watching import Watching


class StoreContract(Claims, Logs, Listing, Values, Watching, Turns):
    """The `Store` and `Claim` protocols, and `LiveStore` if the store is one.

    Give it the fixture `open_store`: a function that returns an async context manager of a `Store`.
    Within one test, each call must open the same data, as another process would. It starts empty.
    Your own tests in the subclass can use `store` and `other`, which are two such openings.
    """
