"""Taking today's prompt, tools and decisions into a case file. The rest stays as its author left it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from forge_core import InputError
from forge_core.plugin import read_text
from forge_evals._differences import Mask, baseline_of, changed_decisions, changed_results
from forge_evals._loading import MAX_MEBIBYTES
from forge_evals._trial import Trial
from forge_evals._writing import data_of, dumped, editor, styled, styled_baseline


def accept(trial: Trial, path: Path, mask: Mask) -> None:
    _require_servers(trial, path, mask)
    case, text = trial.stand_in.case, read_text(path, mebibytes=MAX_MEBIBYTES)
    document = editor().load(text.replace("\r\n", "\n"))
    turns = _items(document, "turns")
    nodes = [node for turn in turns for node in _calls([*_replied(turn), *_items(turn, "results")])]
    written = dict(zip(case.calls(), nodes, strict=True))
    for recording, call in changed_decisions(trial):
        node = written[recording]
        node["decision"] = call.decision
        for key in ("answer", "reason"):
            node.pop(key, None)
    for recording, call in changed_results(trial):
        written[recording].pop("result_file", None)
        written[recording]["result"] = styled(mask(call.result))
    # A thread that did not start this time keeps what it had.
    document["baseline"] = styled_baseline(mask(data_of(case.baseline | baseline_of(trial))))
    path.write_text(dumped(document), encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n")


def _require_servers(trial: Trial, path: Path, mask: Mask) -> None:
    """An outage is no change to the agent, and accepting it would erase the server's tools from the case."""
    if trial.warnings and (servers := trial.servers_without_tools()):
        why = mask(" ".join(trial.warnings))
        raise InputError(f"{path} is unchanged, since the MCP server {min(servers)!r} lists no tools. {why}")


def _calls(nodes: list[Any]) -> Iterator[Any]:
    """In the order of `Case.calls`."""
    for node in nodes:
        yield node
        yield from _calls([*_items(node, "calls"), *_replied(node)])


def _replied(node: Any) -> list[Any]:
    return [call for reply in _items(node, "replies") for call in _items(reply, "calls")]


def _items(node: Any, key: str) -> list[Any]:
    given = node.get(key) if isinstance(node, dict) else None
    return given if isinstance(given, list) else [] if given is None else [given]
