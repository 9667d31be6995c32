from attrs import evolve

from forge_core.events import UserSaid
from forge_core.testing import ScriptedModel
from support import SPEC, of_type, plugin, runtime_for


async def test_a_rewritten_message_is_sent_and_the_original_is_logged():
    shouting = plugin("shouting", context_user_messages=[lambda said: evolve(said, text=said.text.upper())])
    async with runtime_for(model := ScriptedModel("Hi."), discover=True, plugins=[shouting]) as runtime:
        session = await runtime.session(spec=SPEC)
        await (await session.send("Hello."))
    assert [message.text for message in model.requests[0].messages] == ["HELLO."]
    assert [event.message.text for event in of_type(session, UserSaid)] == ["Hello."]
