"""CSV files that a spreadsheet of the reader's language opens, and in which names stay text."""

import csv
import re
from datetime import date
from typing import SupportsFloat

from django.http import HttpResponse
from django.utils.text import slugify

# The separator, and the decimal sign.
DIALECTS = {"en": (",", "."), "sv": (";", ",")}
_MONTHS = "jan|feb|mar|apr|ma[jy]|jun|jul|aug|sep|o[ck]t|nov|dec"
_NOT_TEXT = re.compile(rf"[\W\d].*|true|false|sant|falskt|({_MONTHS})[a-z]*[\W\d]+", re.IGNORECASE)


def as_text_cell(name: str) -> str:
    """Keep a name from being read as a formula, a number, a date or a truth value."""
    # Opened with the other separator, a name is split, and its second half begins a cell.
    name = re.sub(r'(?<=[,;])(?=[\s"]*[=+@-])', "'", name)
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name


class Spreadsheet:
    """A download, which is named by a title and a day."""

    def __init__(self, title: str, day: date, language: str) -> None:
        download = f'attachment; filename="{slugify(title) or "ravspel"}-{day}.csv"'
        self.response = HttpResponse(
            # Without this mark, Excel does not read the file as UTF-8.
            "\ufeff",
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": download},
        )
        separator, self._decimal_sign = DIALECTS[language]
        self._writer = csv.writer(self.response, delimiter=separator)

    def number(self, value: SupportsFloat | None) -> str:
        return "" if value is None else f"{float(value):.3f}".replace(".", self._decimal_sign)

    def add_row(self, *cells: object) -> None:
        self._writer.writerow(cells)
