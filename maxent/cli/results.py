"""Send a command's table to the terminal, a pipe or the file named by ``-o``."""

from __future__ import annotations

import errno
import sys

import click

from maxent.cli.messages import clear_progress
from maxent.errors import InputError
from maxent.files.output import Parts, aligned, dump_table, table_format, whole, write_table


def _check_format(
    _context: click.Context, _option: click.Parameter, path: str | None
) -> str | None:
    if path is not None:
        table_format(path)
    return path


table_output = click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=_check_format,
    help="Write the table to a .tsv, .csv, .xlsx or .json file.",
)


def on_terminal() -> bool:
    return sys.stdout.isatty()


def show(table: Parts, output: str | None = None) -> None:
    clear_progress()
    if output is not None and output != "-":
        write_table(table, output)
        return
    try:
        if on_terminal():
            sys.stdout.write(aligned(whole(table)))
        else:
            sys.stdout.flush()
            dump_table(table, sys.stdout.buffer, "tsv", guarded=False)
        sys.stdout.flush()
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is a closed pipe on Windows.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None  # Click ends quietly.
        raise InputError(f"the results cannot be written: {error.strerror}") from None
