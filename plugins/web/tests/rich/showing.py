"""Sessions in which an agent has shown something."""

from forge_core.testing import call
from forge_interaction import ArtifactSaved

HTML, SVG, MERMAID = "text/html", "image/svg+xml", "application/vnd.mermaid"
CONFIG = {"artifacts": {}, "generative_ui": {}}


def save(content, type="text/markdown", identifier="plan", title="Launch plan", **more):
    return call("artifacts", identifier=identifier, title=title, type=type, content=content, **more)


def first_turn(server, user="local", **config):
    """Gives the address of the conversation, and of each artifact in it."""

    async def work():
        session = await server.runtime.session(
            "s", {"model": "test/model", "config": CONFIG | config}, user=user
        )
        await (await session.send("Show me."))
        assert [
            each.text for each in server.model.requests[-1].messages if getattr(each, "outcome", "ok") != "ok"
        ] == []
        return await server.runtime.events("s", ArtifactSaved)

    return "/chat/s", *(f"/chat/s/artifacts/{saved.seq}" for saved in server.run(work()))


def say(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")
