import pytest
from trueforge_sdk.core.api_error import ApiError

from stand_ins import model_server, serve_app, serve_http  # noqa: F401


@pytest.fixture
def acme(model_server):  # noqa: F811
    def manifest(key=model_server.key, **changes):
        model = {"name": "large", "model_id": "acme-large-2026", "properties": {"context_length": 8000}}
        manifest = {"type": "custom", "name": "acme", "base_url": model_server.url, "models": [model]}
        return manifest | {"auth": {"api_key": key}} | changes

    model_server.models, model_server.manifest = ["acme-large-2026"], manifest
    return model_server


@pytest.fixture
def talk():
    """Gives the events of a turn: in a new session if it is given a spec, else in that session."""

    def talk(sdk, where, text="Go."):
        session = where if isinstance(where, str) else sdk.sessions.create(agent={"spec": where}).data.id
        said = [{"type": "user.message", "content": text}] if text else []
        return [*sdk.sessions.create_turn_stream(session_id=session, input=said)]

    return talk


@pytest.fixture
def refused():
    """Gives the message of a call that must fail with a status."""

    def refused(status, call, *arguments, **options):
        with pytest.raises(ApiError) as caught:
            call(*arguments, **options)
        body = caught.value.body
        message = body["error"]["message"] if isinstance(body, dict) else body.error.message
        assert caught.value.status_code == status, message
        return message

    return refused


@pytest.fixture
def database_text(tmp_path):
    return lambda: str(b"".join(file.read_bytes() for file in tmp_path.glob("forge.db*") if file.is_file()))
