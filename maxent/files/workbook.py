"""Excel workbooks, read as text and written so that text stays text."""

import io
import math
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from maxent.errors import InputError, LimitError, Location
from maxent.files.text import MAX_FILE_BYTES, normalise

MAX_ROWS = 1_048_576  # Excel's own limits.
MAX_COLUMNS = 16_384


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(data: bytes, name: str) -> list[list[list[str]]]:
    """Return the rows of each visible sheet that has any."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_FILE_BYTES:
            raise LimitError("unpacked, the workbook is over the limit of 1 GB", Location(name))
        with warnings.catch_warnings(action="ignore"):  # Of styles, which we do not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # The stored size is often wrong.
                    sheets.append([list(map(_text, row)) for row in sheet.values])
    except LimitError:
        raise
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise.
        raise InputError(
            "this is not a readable .xlsx workbook; save it as .xlsx or as 'CSV UTF-8'",
            Location(name),
        ) from error
    return [rows for rows in sheets if any(map(any, rows))]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else normalise(str(value))


def write_sheet(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("maxent")
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if isinstance(value, float) and not math.isfinite(value):
            value = None if math.isnan(value) else str(value)
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
        text.data_type = "s"  # openpyxl would make a formula of a leading "=".
        return text

    for row in rows:
        sheet.append([cell(value) for value in row])
    book.save(file)
