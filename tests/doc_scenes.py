"""What each page's shell blocks take for granted. A page that is not here gets an empty folder."""

from dataclasses import dataclass, field


@dataclass
class Scene:
    files: dict = field(default_factory=dict)
    """A file's name, and a piece of the page's block that is saved as it."""
    before: dict = field(default_factory=dict)
    """A piece of one of the page's commands, and what is run ahead of that line."""
    after: str = ""
    calls: dict = field(default_factory=dict)
    """A piece of a user's message, and the calls that the model answers it with."""
    swap: dict = field(default_factory=dict)
    """The page's placeholders, and what a reader would put there."""
    prints: tuple = ()
    """What the page's commands and `after` print. `curl` exits with 0 on a refusal, so it needs one."""
    postgres: bool = False


ANSWER = "The order is in Denver, and can be refunded."
SERVE = "forge serve & ready"
TRIAGE = """
echo '{name: support/triage, brief: Sorts tickets., model: default}' > triage.yaml
forge agents apply triage.yaml
"""
SANDBOXED = "echo '{model: default, config: {sandbox: {enabled: true}}}' > agent.yaml\n"
COMMIT = "git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Start"
SUPPORT = 'mkdir contrib; cp -r "$CLONE/contrib/support" contrib\n'
TURN = """
api=http://127.0.0.1:8790/api/v1
session=$(curl -fsS $api/sessions --json '{"agent": {"spec": {"model": {"name": "openai/model"}}}}' |
  python3 -c 'import json, sys; print(json.load(sys.stdin)["data"]["id"])')
curl -fsSN $api/sessions/$session/turns --json '{"input": [{"type": "user.message", "content": "Hi."}]}'
"""
SHOP_PLUGIN = """
mkdir -p site/shop-1.dist-info; export PYTHONPATH=$PWD/site
printf 'Name: shop\\nVersion: 1' > site/shop-1.dist-info/METADATA
printf '[forge]\\nshop = shop' > site/shop-1.dist-info/entry_points.txt
echo '{model: default, config: {ask_user_questions: {}}}' > agent.yaml
cat > site/shop.py <<'EOF'
from forge_core import ToolContext, hookimpl, tool

@tool(effect="write")
def refund():
    return "Refunded."

async def ship(context: ToolContext):
    form = {"type": "object", "properties": {"city": {"type": "string"}, "boxes": {"type": "integer"}}}
    return "{boxes:d} boxes go to {city}.".format(**await context.ask("Where?", details={"schema": form}))

@hookimpl
def forge_tool_sources():
    return [refund, ship]
EOF
"""


def pause(message):
    """Leaves requests open, with the last one's id in `$ID`."""
    return f"""
forge run -a agent.yaml -s support '{message}' 2> asked  # exits with 3
ID=$(grep -oP '\\(request \\K\\w+' asked | tail -n 1)
"""


SCENES = {
    "docs/access.md": Scene(before={"users add": TRIAGE}, prints=(ANSWER, "ada")),
    "docs/anthropic.md": Scene(prints=(ANSWER,)),
    "docs/cli.md": Scene(
        before={
            "--deny call_2": SHOP_PLUGIN + pause("Refund twice."),
            "--for-session": pause("Refund once."),
            "the blue one": pause("Ask me."),
            "Oslo": pause("Ship it."),
        },
        calls={
            "twice": [("refund", {}), ("refund", {})],
            "once": [("refund", {})],
            "Ask me": [("ask_user_question", {"question": "Which?"})],
            "Ship it": [("ship", {})],
        },
        swap={"call_2": "$ID", "call_1": "$ID", '"ID=': '"$ID=', "'ID=": "$ID'="},
        prints=("Already refunded.", "the blue one", "2 boxes go to Oslo."),
    ),
    "docs/code-mode.md": Scene(
        before={"forge run": f'mkdir contrib; cp -r "$CLONE/contrib/analyst" contrib\n{COMMIT}'},
        calls={"Chart": [("exec", {"command": "echo '<svg/>' > revenue.svg"})]},
        after="cat revenue.svg",
        prints=("<svg/>",),
    ),
    "docs/database.md": Scene(
        postgres=True,
        before={
            "createdb forge": "forge run -s kettle Hi.",
            "db backup": "mkdir backups",
            "createdb restored": "mv backups/forge-*.db backups/forge-2026-12-01.db",
        },
        swap={"/backups/": "backups/"},
        after="FORGE_DATABASE_URL=postgresql:///restored forge sessions show kettle",
        prints=(ANSWER,),
    ),
    "docs/editors.md": Scene(after="cat *.schema.json", prints=('"instructions"', '"sandbox_providers"')),
    "docs/evals.md": Scene(
        before={"cd contrib": SUPPORT},
        calls={
            "Where is": [("orders__get_order", {"order_id": 1042})],
            "Please refund": [("orders__refund_order", {"order_id": 1042})],
        },
        prints=("evals/where.yaml", "anthropic/claude-sonnet-5-5"),
    ),
    "docs/http-routes.md": Scene(before={"api=": SERVE}, prints=('{"data":{', '{"data":[{')),
    "docs/interaction.md": Scene(
        files={"agent.yaml": "generative_ui: {}"},
        before={"artifacts list": "forge run -a agent.yaml -s launch Plan."},
        calls={
            "Plan.": [
                ("artifacts", {"identifier": "plan", "title": "P", "type": "text/markdown", "content": "Fly"})
            ]
        },
        prints=('"plan"', "Fly"),
    ),
    "docs/memory.md": Scene(
        files={"agent.yaml": "team: true, personal: true"},
        calls={"Plan the launch": [("update_memory", {"name": "plan.md", "text": "- Fly"})]},
        swap={'plan down."': 'plan down."  # exits with 3'},  # There is no terminal to ask at.
        after="forge memory files -p apollo | grep plan.md",
    ),
    "docs/plugins.md": Scene(after="ls forge-word-count", prints=("pyproject.toml",)),
    "docs/postgres.md": Scene(postgres=True, prints=("✓ store: FORGE_DATABASE_URL",)),
    "docs/sandboxes.md": Scene(
        before={"download": SANDBOXED + "forge run -a agent.yaml -s sales Chart."},
        calls={"Chart": [("exec", {"command": "echo a picture > chart.png"})]},
        swap={"SESSION": "sales"},
        after="cat chart.png",
        prints=("a picture",),
    ),
    "docs/saved-agents.md": Scene(files={"triage.yaml": "# triage.yaml"}, prints=(ANSWER,)),
    "docs/server-security.md": Scene(
        before={"curl": f"printf '[server]\\nsign_in = true' > forge.toml\n{SERVE}"}, prints=('"ada"',)
    ),
    "docs/skills.md": Scene(
        files={"playbooks/skills/refunds/SKILL.md": "name: refunds", "agent.yaml": "skills: [refunds]"},
        before={
            "skills add": f"(cd playbooks && {COMMIT})",
            "--patch": "forge run -a agent.yaml -s s Learn.  # exits with 3\nforge resume s --allow all",
        },
        calls={"Learn.": [("record_lesson", {"name": "refunds", "lesson": "Round down."})]},
        swap={"https://example.com/playbooks.git": "file://$PWD/playbooks"},
        after="cat playbooks/skills/refunds/LESSONS.md",
        prints=("- Round down.",),
    ),
    "docs/telemetry.md": Scene(after=TURN + "kill $! && wait $!", prints=(ANSWER, '"level"')),
    "docs/versioned-skills.md": Scene(
        before={
            "publish": "mkdir -p skills/refunds\n"
            "printf -- '---\\nname: refunds\\ndescription: Refunds.\\n---\\nGo.' > skills/refunds/SKILL.md"
        },
        prints=("agent-skill:default/playbooks/refunds:1",),
    ),
    "docs/web.md": Scene(after="curl -fsSL http://127.0.0.1:8790", prints=("<html",)),
    "docs/workers.md": Scene(
        postgres=True,
        before={"FORGE_DATABASE_URL": "createdb forge"},
        swap={"KEY=...": "KEY=$(openssl rand -hex 32)"},
        after=TURN,
        prints=(ANSWER,),
    ),
}
