"""Stand-ins on loopback. No test lets a page reach an address of a catalog."""

import pytest

from stand_ins import model_server, serve_app, serve_http  # noqa: F401


@pytest.fixture
def acme(model_server):  # noqa: F811
    model_server.models = ["acme-large", "acme-small", "text-embedding-3"]
    return model_server


@pytest.fixture
def agree():
    """Presses a button that asks first, and says yes."""

    def agree(page, label):
        page.get_by_role("button", name=label).click()
        page.get_by_role("dialog").get_by_role("button", name=label.split()[0]).click()

    return agree
