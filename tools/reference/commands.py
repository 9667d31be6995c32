"""The command line, from click's tree."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import click

from forge_cli._main import forge

from .markdown import code, page, prose, table
from .surface import ANY, Fact, Surface, key

_TYPES = {"integer": "integer", "integer range": "integer", "float": "number", "float range": "number"}
_INTRODUCTION = """\
Every command of a full install. Each also takes `--help`, and `--config FILE` for the resources.
[The `forge` command](../cli.md) explains exit statuses, variables, output and prompts."""


def tree(context: click.Context | None = None) -> Iterator[click.Context]:
    """A context for each command, parents first."""
    context = context or click.Context(forge, info_name="forge")
    yield context
    if isinstance(group := context.command, click.Group):
        for name in sorted(group.list_commands(context)):
            if (command := group.get_command(context, name)) and not command.hidden:
                yield from tree(click.Context(command, context, name))


def surface() -> Surface:
    facts: Surface = {}
    for context in tree():
        name = f"command {full_name(context)}"
        facts[name] = Fact()
        arguments = [each for each in context.command.params if isinstance(each, click.Argument)]
        for position, argument in enumerate(arguments):
            facts[key(name, f"argument {position + 1}")] = _fact(argument, argument.human_readable_name)
        for option in _options(context):
            first, *others = sorted([*option.opts, *option.secondary_opts], key=len, reverse=True)
            facts[key(name, first)] = _fact(option, "a flag" if option.is_flag else "an option")
            facts |= {key(name, other): Fact(form=f"a form of {first}") for other in others}
    return facts


def reference() -> str:
    parts = [_INTRODUCTION]
    for context in tree():
        command, name = context.command, full_name(context)
        records = filter(None, (option.get_help_record(context) for option in _options(context)))
        parts += [
            f"{'##' if name.count(' ') < 2 else '###'} `{name}`",
            f"```text\n{name} {' '.join(command.collect_usage_pieces(context))}\n```",
            prose(inspect.cleandoc(command.help or "").replace("\b\n", "")),
            table(("Option", "Meaning"), [(code(flags), prose(text)) for flags, text in records]),
        ]
    return page("Command reference", *parts)


def full_name(context: click.Context) -> str:
    """Unlike `command_path`, it leaves out a group's arguments."""
    return f"{full_name(context.parent)} {context.info_name}" if context.parent else "forge"


def _options(context: click.Context) -> list[click.Option]:
    options = [each for each in context.command.params if isinstance(each, click.Option)]
    return [option for option in options if not option.hidden and "--config" not in option.opts]


def _fact(parameter: click.Parameter, form: str) -> Fact:
    kind: Mapping[str, Any] = parameter.type.to_info_dict()
    fact = Fact(form=form, takes=sorted(map(str, kind.get("choices") or [_TYPES.get(kind["name"], ANY)])))
    if parameter.required:
        fact["required"] = True
    if isinstance(parameter.default, str | int | float):
        fact["default"] = repr(parameter.default)
    limits = {"minimum": kind.get("min"), "maximum": kind.get("max")}
    limits["maxItems"] = None if parameter.multiple or parameter.nargs < 0 else 1
    fact["bounds"] = {name: bound for name, bound in limits.items() if bound is not None}
    return fact
