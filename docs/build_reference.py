"""Rewrite the lists in commands.md and python.md: ``python docs/build_reference.py``.

A line is the first sentence of a command's help or a public name's docstring, so write that
sentence to stand alone. The text above MARK in each page is kept.
"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import click

import maxent
from maxent.cli import cli

MARK = "<!-- The rest is written by build_reference.py. -->\n"


def summary(text: str | None) -> str:
    paragraph = " ".join(inspect.cleandoc(text or "").split("\n\n")[0].split())
    return re.split(r"(?<=\.) ", paragraph)[0].replace("``", "`")


def commands(group: click.Group, path: str = "") -> Iterator[str]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        assert command is not None
        if isinstance(command, click.Group):
            yield from commands(command, f"{path}{name} ")
        else:
            arguments = [
                one.make_metavar(context)
                for one in command.params
                if isinstance(one, click.Argument)
            ]
            yield f"- `{' '.join([path + name, *arguments])}`: {summary(command.help)}"


def names(module: ModuleType) -> Iterator[str]:
    """List a module's functions, types, modules and constants, in that order."""
    public = {name: getattr(module, name) for name in module.__all__}
    yield f"\n## `{module.__name__}`\n"
    for kind in (inspect.isfunction, inspect.isclass, inspect.ismodule):
        yield from (f"- `{name}`: {summary(x.__doc__)}" for name, x in public.items() if kind(x))
    yield from (f"- `{name}`: `{x}`" for name, x in public.items() if isinstance(x, tuple))


def pages() -> dict[Path, str]:
    """Give each page as it should be."""
    lists = {
        "commands.md": ["\n## Every command\n", *commands(cli)],
        "python.md": [*names(maxent), *names(maxent.stress), *names(maxent.variation)],
    }
    result = {}
    for name, lines in lists.items():
        path = Path(__file__).with_name(name)
        written = path.read_text(encoding="utf-8").partition(MARK)[0]
        result[path] = written + MARK + "\n".join(lines) + "\n"
    return result


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
