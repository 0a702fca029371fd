"""Reads the JSON values of a record file, in any encoding and layout that an editor may save."""

import json
import re
from collections.abc import Iterator
from typing import IO, NoReturn

from games.engine.records import InvalidRecord

MEGABYTE = 2**20

# This includes byte-order marks, since concatenated files have one at the start of each part.
_WHITESPACE = re.compile(r"[\s\ufeff]*")
_STRING_OR_CONSTANT = re.compile(r'"(?:[^"\\]|\\.)*+"|(NaN|-?Infinity)')
_MAX_INTEGER_DIGITS = 100


class _NotANumber(Exception):
    pass


def read_values(file: IO[bytes], megabytes: int) -> Iterator[tuple[int, object]]:
    """Yield each value's first line number and the value. Raise InvalidRecord at a bad one."""
    content = bytearray()
    while chunk := file.read(MEGABYTE):
        content += chunk
        if len(content) > megabytes * MEGABYTE:
            raise InvalidRecord(
                f"the file is larger than {megabytes} MB; split it, or raise --max-megabytes"
            )
    text, encoding_fault = _decode(content)
    decoder = json.JSONDecoder(parse_int=_parse_integer, parse_constant=_refuse_constant)
    line, counted, start = 1, 0, _skip_whitespace(text, 0)
    if start == len(text):
        raise InvalidRecord("line 1: the file is empty, so it holds no record")
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _decode_value(decoder, text, start)
        except json.JSONDecodeError as error:
            raise InvalidRecord(_describe_error(error, line, encoding_fault)) from None
        yield line, value
        start = _skip_whitespace(text, end)


def _decode(content: bytearray) -> tuple[str, str | None]:
    """Return the text, and what is wrong with its encoding, if anything.

    At a bad byte the text is cut and ends in a NUL. No JSON holds one, so the records before it are
    still read, and the error is reported at the right place.
    """
    encoding = json.detect_encoding(content)
    try:
        text, fault = content.decode(encoding), None
    except UnicodeDecodeError as error:
        text = error.object[: error.start].decode(encoding) + "\0"
        name = encoding.upper().removesuffix("-SIG")
        fault = f"this is not {name} text; save the file as UTF-8"
    return text.replace("\r\n", "\n").replace("\r", "\n"), fault


def _skip_whitespace(text: str, start: int) -> int:
    gap = _WHITESPACE.match(text, start)
    assert gap is not None
    return gap.end()


def _decode_value(decoder: json.JSONDecoder, text: str, start: int) -> tuple[object, int]:
    try:
        return decoder.raw_decode(text, start)
    except RecursionError:
        raise json.JSONDecodeError("Nested too deeply", text, start) from None
    except _NotANumber:
        found = next(token for token in _STRING_OR_CONSTANT.finditer(text, start) if token[1])
        raise json.JSONDecodeError(f"{found[1]} is not a number", text, found.start()) from None


def _parse_integer(digits: str) -> int | float:
    # Python raises on an integer of thousands of digits. As a float it is just a bad value.
    return int(digits) if len(digits) <= _MAX_INTEGER_DIGITS else float(digits)


def _refuse_constant(name: str) -> NoReturn:
    raise _NotANumber


def _describe_error(
    error: json.JSONDecodeError, first_line: int, encoding_fault: str | None
) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    if encoding_fault and error.pos >= len(error.doc) - 1:
        return f"{place}: {encoding_fault}"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    if not error.doc[error.pos :].strip():
        cause = "The file ends in the middle of a record"
    begun = f", in the record that begins on line {first_line}" if error.lineno > first_line else ""
    return f"{place}: bad JSON{begun}: {cause}"
