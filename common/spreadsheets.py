"""Writing users' text into a CSV file, so that a spreadsheet reads it as text."""

import re

_MONTHS = "jan|feb|mar|apr|ma[jy]|jun|jul|aug|sep|o[ck]t|nov|dec"
_NOT_TEXT = re.compile(rf"[\W\d].*|true|false|sant|falskt|({_MONTHS})[a-z]*[\W\d]+", re.IGNORECASE)


def as_text_cell(name: str) -> str:
    """Keep a name from being read as a formula, a number, a date or a truth value."""
    # Opened with the other separator, a name is split, and its second half begins a cell.
    name = re.sub(r'(?<=[,;])(?=[\s"]*[=+@-])', "'", name)
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name
