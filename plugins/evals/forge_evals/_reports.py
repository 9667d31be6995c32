"""Results as text and tables, as JSON and as JUnit XML."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any
from xml.etree import ElementTree

import click
from attrs import asdict

from forge_cli import print_table, printable
from forge_core import Usage
from forge_evals._running import Result

_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_SKIPPED = "It has no recorded replies, so it needs --live."
_COLORS = {"+": "green", "-": "red"}


def print_report(results: Sequence[Result], *, live: bool) -> None:
    for result in results:
        if findings := [*_findings(result)]:
            click.secho(printable(result.title), bold=True)
            for line in indent(printable("\n".join(findings)), "  ").split("\n"):
                click.secho(line, fg=_COLORS.get(line[4:5]) if line.startswith("    ") else None)
            click.echo()
    variants = _by_variant(results)
    columns: dict[str, list[str]] = {"CASE": [str(result.path) for result in results]}
    if len(variants) > 1:
        columns["VARIANT"] = [result.variant.name for result in results]
    columns["RESULT"] = [result.status for result in results]
    figures = ("PASSED", "TOKENS/TRIAL", "COST/TRIAL") if live else ()
    rows = zip(*columns.values(), strict=True)
    print_table(
        [*columns, *figures],
        [(*row, *_figures([result])[: len(figures)]) for row, result in zip(rows, results, strict=True)],
    )
    if live and len(variants) > 1:
        click.echo()
        print_table(("VARIANT", *figures), [(name, *_figures(each)) for name, each in variants.items()])
    counts = Counter(result.status for result in results)
    click.echo("\n" + ", ".join(f"{count} {status}" for status, count in counts.items()))


def as_json(results: Sequence[Result]) -> dict[str, Any]:
    cases = [
        {"case": str(result.path), "variant": result.variant.name, "status": result.status}
        | _totals([result])
        | {kind: dict(getattr(result, kind)) for kind in ("failures", "differences", "accepted", "notes")}
        for result in results
    ]
    variants = [{"variant": name} | _totals(each) for name, each in _by_variant(results).items()]
    return {"cases": cases, "variants": variants}


def as_junit(results: Sequence[Result]) -> bytes:
    """A suite for each variant, and a test for each case."""
    root = ElementTree.Element("testsuites", _counts(results))
    for variant, members in _by_variant(results).items():
        name = _xml(f"forge eval {variant}".strip())
        suite = ElementTree.SubElement(root, "testsuite", _counts(members), name=name)
        for result in members:
            test = ElementTree.SubElement(
                suite, "testcase", classname=name, name=_xml(str(result.path)), time=f"{result.seconds:.3f}"
            )
            findings = _xml("\n".join(_findings(result)))
            if result.status == "skipped":
                ElementTree.SubElement(test, "skipped", message=_SKIPPED)
            elif result.status != "passed":
                first = next(iter(result.failures or result.differences)).partition("\n")[0]
                message = (
                    first
                    if result.trials == 1
                    else f"{result.passed} of {result.trials} trials passed. {first}"
                )
                ElementTree.SubElement(
                    test, "failure", message=_xml(message), type=result.status
                ).text = findings
            elif findings:
                ElementTree.SubElement(test, "system-out").text = findings
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _findings(result: Result) -> Iterator[str]:
    kinds = {
        "Accepted: ": result.accepted,
        "Differs: ": result.differences,
        "Failed: ": result.failures,
        "Note: ": result.notes,
    }
    for label, counts in kinds.items():
        for text, count in counts.most_common():
            often = f"[{count} of {result.trials}] " if result.trials > 1 else ""
            yield often + label + text.replace("\n", "\n  ")
    if not result.trials:
        yield _SKIPPED


def _by_variant(results: Sequence[Result]) -> dict[str, list[Result]]:
    variants = defaultdict(list)
    for result in results:
        variants[result.variant.name].append(result)
    return variants


def _totals(results: Sequence[Result]) -> dict[str, Any]:
    trials, passed = sum(each.trials for each in results), sum(each.passed for each in results)
    usage = asdict(sum((each.usage for each in results), Usage()))
    return {
        "trials": trials,
        "passed": passed,
        "pass_rate": passed / trials if trials else None,
        "usage": usage,
    }


def _figures(results: Sequence[Result]) -> tuple[str, str, str]:
    totals = _totals(results)
    trials, usage = totals["trials"] or 1, Usage(**totals["usage"])
    return (
        f"{totals['passed']}/{totals['trials']} ({totals['passed'] / trials:.0%})",
        f"{usage.total / trials:,.0f}",
        "unknown" if usage.cost is None else f"${usage.cost / trials:.5f}",
    )


def _counts(results: Sequence[Result]) -> dict[str, str]:
    statuses = Counter(result.status for result in results)
    return {
        "tests": str(len(results)),
        "failures": str(statuses["failed"] + statuses["differs"]),
        "errors": "0",
        "skipped": str(statuses["skipped"]),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }


def _xml(text: str) -> str:
    """XML cannot carry most control characters, even as references."""
    return _NOT_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
