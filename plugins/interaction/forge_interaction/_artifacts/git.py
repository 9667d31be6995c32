"""A repository's diff against upstream, with git run inside the sandbox."""

import asyncio

from forge_core import InputError, Runtime
from forge_core.plugin import SandboxBackend, SandboxError
from forge_workspace import Workspace

_SECONDS = 30
# Looking must change nothing and run nothing, and a repository's settings can name commands. So they serve
# only to find the base; the diff is made with an empty repository that borrows the objects.
_SCRIPT = r"""
fail() { echo "$1" >&2; exit 1; }
export LC_ALL=C GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_ALLOW_PROTOCOL=none GIT_PAGER=cat
command -v git >/dev/null || fail "the sandbox has no git. Add it to the template"
workspace=$(pwd -P)
cd "./$1" 2>/dev/null || fail "there is no such folder"
top=$(git rev-parse --show-toplevel 2>/dev/null) ||
    fail "it is in no git repository. Name a repository's folder"
[[ $top/ == "$workspace"/* ]] || fail "its repository is outside the workspace"
real=$(cd "$(git rev-parse --git-common-dir)" && pwd -P)
head=$(git rev-parse -q --verify 'HEAD^{commit}') base= name=
# A template's copy has no upstream, but it is shallow, and its history starts at the commit that was fetched.
fetched=$(grep -m 1 -xE '[0-9a-f]{40,64}' "$real/shallow" 2>/dev/null)
for ref in '@{upstream}' origin/HEAD $fetched HEAD; do
    base=$(git merge-base "$ref" HEAD 2>/dev/null) || continue
    case $ref in
        HEAD) name=HEAD ;;
        "$fetched") name="the fetched commit ${ref:0:12}" ;;
        *) name=$(git rev-parse --abbrev-ref "$ref") ;;
    esac
    break
done
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
set -e
git init -q --bare --template= --object-format="$(git rev-parse --show-object-format)" "$scratch"
echo "$real/objects" > "$scratch/objects/info/alternates"
{ cat "$real/info/exclude" 2>/dev/null || true; printf '\n.forge/\n'; } > "$scratch/exclude"
export GIT_DIR=$scratch GIT_WORK_TREE=$top GIT_LITERAL_PATHSPECS=1
git read-tree "${head:---empty}"
git ls-files -z --others --exclude-standard --exclude-from="$scratch/exclude" |
    while IFS= read -rd '' file; do [[ $file == */ ]] || printf '%s\0' "$file"; done > "$scratch/new"
[ ! -s "$scratch/new" ] || git add --intent-to-add --pathspec-from-file="$scratch/new" --pathspec-file-nul
echo "$name"
base=${base:-$(git mktree </dev/null)}
git -c core.quotePath=false diff --ignore-submodules=dirty "$base" -- . | head -c "$2"
status=${PIPESTATUS[0]}
[ "$status" = 141 ] || exit "$status"
"""


async def git_changes(runtime: Runtime, workspace: Workspace, folder: str, limit: int) -> tuple[str, str]:
    """The diff, cut at a line's end if it passes `limit` bytes, and what it is against."""
    backends = runtime.plugins.collect("forge_sandbox_backends", SandboxBackend)
    if any(backend.name == workspace.info.backend and not backend.isolated for backend in backends):
        raise InputError(
            "The sandbox is not isolated, so git runs there only with approval. "
            "Run `git diff` with exec, and show its output as text/markdown."
        )
    output = {"stdout": bytearray(), "stderr": bytearray()}

    def take(stream: str, data: bytes) -> None:
        if len(output[stream]) <= 2 * limit:  # The sandbox's programs are not trusted to stop.
            output[stream] += data

    try:
        async with asyncio.timeout(_SECONDS):
            status = await workspace.run(["bash", "-c", _SCRIPT, "bash", folder, str(limit + 1)], take)
    except TimeoutError:
        raise SandboxError(
            f"git took over {_SECONDS} seconds in {folder!r}. Name a smaller folder."
        ) from None
    if status:
        said = output["stderr"].decode(errors="replace").strip().splitlines() or [f"git exited with {status}"]
        raise SandboxError(f"Cannot show the changes in {folder!r}: {said[-1][:200]}.")
    base, _, diff = output["stdout"].partition(b"\n")
    caption = f"{'Changes' if diff else 'No changes'} {_against(base[:200].decode(errors='replace'))}"
    if len(diff) > limit:
        diff, caption = (
            diff[: diff.rfind(b"\n", 0, limit) + 1],
            f"{caption}; only the first {limit >> 20} MiB",
        )
    return diff.decode(errors="replace"), caption


def _against(base: str) -> str:
    if base == "HEAD":
        return "since the last commit, as there is no upstream"
    return f"against {base}" if base else "in a repository without commits"
