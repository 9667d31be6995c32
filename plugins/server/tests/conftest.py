"""A real server, and TrueForge's own client, made strict."""

import logging
import pkgutil
from importlib import import_module

import pytest
import trueforge_sdk
from pydantic import TypeAdapter
from trueforge_sdk.core.unchecked_base_model import construct_type

from serving import servers

RAW_CLIENTS = [
    import_module(found.name)
    for found in pkgutil.walk_packages(trueforge_sdk.__path__, "trueforge_sdk.")
    if found.name.endswith(".raw_client")
]


@pytest.fixture
def start(tmp_path, _strict_client):
    with servers(tmp_path) as start:
        yield start


@pytest.fixture
def _strict_client(monkeypatch, caplog):
    """The client lets a wrong reply pass, and skips a wrong event with only a warning."""

    def validated(*, type_, object_, **options):
        TypeAdapter(type_).validate_python(object_)
        return construct_type(type_=type_, object_=object_, **options)

    for module in RAW_CLIENTS:
        monkeypatch.setattr(module, "construct_type", validated, raising=False)  # Some only have children.
    yield
    records = caplog.get_records("call")
    assert not [record.getMessage()[:2000] for record in records if "SSE event" in record.getMessage()]
    assert not [
        record.getMessage() for record in records if record.exc_info and record.levelno >= logging.ERROR
    ]
