"""The results file of Ibex and PCIbex, whose comments name the columns of the lines below them.

    # 1. Results reception time.
    # 2. MD5 hash of participant's IP address.

A later comment renames a column for the lines that follow. Where lines take turns, each has its
own names under "# Line 1:", "# Line 2:" and so on. A comma inside a value is written ``%2C``.
"""

from __future__ import annotations

import re
from collections import deque
from urllib.parse import unquote

from maxent.errors import InputError, Location
from maxent.files.delimited import split_columns
from maxent.files.tables import Table, distinct_names

_OPENING = re.compile(r'(?m)^"?# (?:Columns|The lines) below this comment are ')
_NAME = re.compile(r"#\s+(?:Col\. )?(\d+)[.:] (.*?)\.?")
_TURN = re.compile(r"# Line \d+:")


def is_ibex(text: str) -> bool:
    return bool(_OPENING.search(text))


def parse_ibex(text: str, name: str) -> Table:
    turns: deque[dict[int, str]] = deque([{}])
    rows: dict[int, dict[str, str]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip('",; \t')  # A spreadsheet pads and quotes the comments.
        if _OPENING.match(bare):
            turns = deque([{}] if "Columns" in bare else [])
        elif _TURN.fullmatch(bare):
            turns.append({})
        elif turns and (match := _NAME.fullmatch(bare)):
            is_square = match.groups() == ("7", "Group")  # Its later name leaves "group" to her.
            turns[-1][int(match[1])] = "Latin Square Group" if is_square else match[2]
        elif bare and bare[0] != "#":
            columns, _ = split_columns([line], max(",;\t", key=line.count))
            cells = [unquote(column[0]).strip() for column in columns]
            names = [one for _, one in sorted(turns[0].items())] if turns else []
            if any(cells[len(names) :]) or len(cells) < 2:
                problem = (
                    "the comments above do not name this line's cells; download the file again"
                )
                raise InputError(problem, Location(name, number))
            rows[number] = dict(zip(distinct_names(names), cells, strict=False))
            turns.rotate(-1)
    header = tuple(dict.fromkeys(key for row in rows.values() for key in row))
    columns = [[row.get(key, "") for row in rows.values()] for key in header]
    return Table(name, header, columns, list(rows), ",")
