"""A company's server, with a few of everything."""

from pathlib import Path

import pytest

from forge_registry import Audience, Registry

SHOP = Path(__file__).parents[3] / "mcp" / "tests" / "shop_server.py"
PROMPTS = [
    {"name": "house/tone", "brief": "How we sound.", "text": "Be warm and brief. Use the customer's name."},
    {"name": "house/safety", "brief": "What never to do.", "text": "Never share a password."},
    {"name": "house/rules", "text": "You work for {{ user }}.", "children": ["house/tone", "house/safety"]},
]
TRIAGE = {
    "name": "support/triage",
    "brief": "Sorts a ticket by urgency and team.",
    "model": "default",
    "instructions": "Name the urgency, then the team.\nKeep it to one line.",
    "prompts": ["house/rules"],
}
SKILLS = [
    ("playbooks", "refunds", "How to refund an order."),
    ("playbooks", "refunds", "How to refund an order, in whole or in part."),
    ("playbooks", "escalation", "When to hand a ticket to a person."),
    ("finance", "refunds", "How a refund is booked."),
]


class Company:
    """`root` is an admin; `ada` is in the department support, and `bob` in sales."""

    def __init__(self, server, visit):
        self.server, self._visit = server, visit
        self._tokens = {
            "root": server.token_for("root", "admin"),
            "ada": server.token_for("ada", departments=["support"]),
            "bob": server.token_for("bob", departments=["sales"]),
        }
        server.run(self._stock(self.registry("root")))

    def registry(self, user):
        return Registry(self.server.runtime, user)

    def visit(self, user, path):
        return self._visit(self.server, path, self._tokens[user])

    def http(self, user):
        return self.server.http_as(self._tokens[user])

    def save(self, user, kind, content):
        return self.server.run(getattr(self.registry(user), kind).apply(content, force=True))

    def content(self, user, kind, name):
        return self.server.run(getattr(self.registry(user), kind).content(name))

    async def _stock(self, root):
        for prompt in PROMPTS:
            await root.prompts.share((await root.prompts.apply(prompt)).id, Audience(everyone=True))
        await root.agents.share((await root.agents.apply(TRIAGE)).id, Audience(departments=("support",)))
        for repository, name, description in SKILLS:
            text = f"---\nname: {name}\ndescription: {description}\n---\nQuote prices in cents.\n"
            await root.skills.publish(repository, {"SKILL.md": text.encode()})
            await root.skills.grant(repository, "read", Audience(departments=("support",)))


@pytest.fixture
def company(start, visit, tmp_path):
    """`company(*steps)`. The connector `shop` works, `broken` cannot start, and `silent` never answers."""
    python = "${FORGE_PYTHON}"
    resources = {
        "default_model": "test/model",
        "models": {"fast": "test/quick"},
        "server": {"sign_in": True},
        "sandbox_providers": {"unisolated": {}},
        "sandbox_templates": {"analysis": {"description": "With pandas."}},
        "mcp_servers": {
            "shop": {"command": python, "args": [str(SHOP), str(tmp_path)]},
            "broken": {"command": python, "args": ["-c", "pass"]},
            "silent": {
                "command": python,
                "args": ["-c", "import sys; sys.stdin.read()"],
                "startup_timeout": 600,
            },
        },
    }
    return lambda *steps: Company(start(*steps, resources=resources), visit)


@pytest.fixture
def tab_to():
    """`tab_to(control, key)` reaches it with the Tab key alone, and presses that key."""

    def tab_to(control, key):
        for _ in range(100):
            if control.evaluate("(control) => control === document.activeElement"):
                return control.page.keyboard.press(key)
            control.page.keyboard.press("Tab")
        raise AssertionError(f"The Tab key does not reach {control}.")

    return tab_to
