"""Reads a TOML or JSON file as people really save it, within limits that keep a server safe.

Every function here raises `Refused` with a sentence that names the cause.
"""

import codecs
import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from typing import Any

from quietus_core.game import Refused

MOST_BYTES = 256 * 1024
MOST_VALUES = 20_000
DEEPEST = 12

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a Word or zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
# The closing quotes are optional so that an unclosed string is scanned only once.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_SAVE_AS_UTF8 = "Save the file as plain text in UTF-8."


def read_file(file: bytes | str | Mapping[str, Any]) -> dict[str, Any]:
    """The contents of a TOML file, from its bytes, its text or its parsed form."""
    return read_map(file) if isinstance(file, Mapping) else read_toml(file)


def read_toml(data: bytes | str) -> dict[str, Any]:
    """The contents of a TOML file."""
    text = read_text(data)
    _refuse_costly(text)
    try:
        return read_map(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _refusal(_explain(str(error), text)) from None
    except ValueError:
        raise _too_large_a_number() from None


def read_json(data: bytes | str, most_bytes: int = MOST_BYTES) -> Any:
    """The contents of a JSON file. Its texts may still hold any character that JSON can escape."""
    text = read_text(data, most_bytes)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _refusal(_explain_json(error, text)) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _too_large_a_number() from None


def read_text(data: bytes | str, most_bytes: int = MOST_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with no byte-order mark and plain newlines."""
    if len(data) > most_bytes:
        raise _too_long(most_bytes)
    text = data if isinstance(data, str) else _decode(data)
    if len(text.encode(errors="replace")) > most_bytes:
        raise _too_long(most_bytes)
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise _refusal(f"The file holds zero bytes, so it is not readable text. {_SAVE_AS_UTF8}")
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    if broken := re.search("[\ud800-\udfff]", text):
        line = text.count("\n", 0, broken.start()) + 1
        raise _refusal(f"Line {line} holds a broken character. {_SAVE_AS_UTF8}")
    return text


def read_map(data: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of a file that was parsed elsewhere, held to the same limits."""
    values = size = 0

    def copy(value: object, depth: int) -> Any:
        nonlocal values, size
        values += 1
        size += len(value) if isinstance(value, str) else 0
        if depth > DEEPEST:
            raise _too_deep()
        if values > 2 * MOST_VALUES:
            raise _too_many()
        if size > MOST_BYTES:
            raise _too_long()
        if isinstance(value, Mapping):
            return {copy(str(key), depth): copy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [copy(item, depth + 1) for item in value]
        if isinstance(value, int) and abs(value) > 2**53:
            raise _too_large_a_number()
        return value

    return dict(copy(data, 0))


def _decode(data: bytes) -> str:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise _refusal(f"This is {kind}, not a text file. {_SAVE_AS_UTF8}")
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _refusal(
            f"Line {line} is not {encoding[:6].upper()}: the file is damaged or has another "
            f"encoding, such as Windows-1252. {_SAVE_AS_UTF8}"
        ) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # TOML is mostly ASCII, so in UTF-16 nearly every other byte is zero.
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _refuse_costly(text: str) -> None:
    """The parser recurses on brackets, and takes quadratic time over a long dotted key."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    if sum(map(bare.count, ",=[{")) > MOST_VALUES:
        raise _too_many()
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > DEEPEST:
            raise _too_deep()
    if _LONG_KEY.search(bare):
        raise _too_deep()


def _explain(complaint: str, text: str) -> str:
    place = _PLACE.fullmatch(complaint)
    if place is None or place[2] is None:
        return "The file is not valid TOML: it ends before a quote, bracket or value is complete."
    number, column = int(place[2]), int(place[3])
    line = text.split("\n")[number - 1]
    return f"Line {number} is not valid TOML: {_cause(place[1], line, column, text)}."


def _cause(complaint: str, line: str, column: int, text: str) -> str:
    found = line[column - 1 : column]
    if text.lstrip().startswith(("{", "<")):
        return "the file looks like JSON, HTML or rich text"
    if line.lstrip().startswith("```"):
        return "it is a Markdown code fence; delete this line and the one that closes it"
    if re.search("[“”„‘’«»]", found) or ("Illegal character" in complaint and "”" in line):
        return 'it has curly quotes; write straight ones (")'
    if found and not (found.isascii() and found.isprintable()):
        name = unicodedata.name(found, "control character").lower()
        return f"column {column} holds a {name} (U+{ord(found):04X}); delete or retype it"
    if "overwrite" in complaint or "twice" in complaint or "Duplicate" in complaint:
        return "it gives a key or a [table] for the second time"
    if "Illegal character" in complaint:
        return "a quote is not closed"
    if complaint == "Invalid value":
        return f"the value at column {column} cannot be read; text needs quotes round it"
    if _in_open_braces(line, column):
        return "what is in {braces} must be on one line, with no comma after its last value"
    if complaint.startswith("Unclosed"):
        return "a comma or a closing bracket is missing here or on the line before"
    return f"{ascii(complaint[:1].lower() + complaint[1:80])[1:-1]}, at column {column}"


def _in_open_braces(line: str, column: int) -> bool:
    """Whether reading stopped in an inline table, at the line's end or after a last comma."""
    before, after = re.sub(r'"[^"]*"', "", line[: column - 1]).rstrip(), line[column - 1 :].strip()
    at_an_end = not after or after[0] == "#" or after[0] == "}"
    return before.count("{") > before.count("}") and before.endswith((",", "{")) and at_an_end


def _number(written: str) -> float:
    """JSON has one kind of number, and some programs write every one with a point."""
    number = float(written)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs) and (twice := [key for key, it in pairs if found[key] != it]):
        raise _refusal(f"The key {twice[0][:30]!a} is given twice, with different values.")
    return found


def _explain_json(error: json.JSONDecodeError, text: str) -> str:
    before, after = text[: error.pos].rstrip(), text[error.pos :].lstrip()
    if not text.strip():
        return "The file is empty."
    if not after or error.msg.startswith("Unterminated"):
        return "The file is not valid JSON: it ends before a quote, bracket or value is complete."
    if after.startswith("```"):
        cause = "it is a Markdown code fence; delete this line and the one that closes it"
    elif after[0] in "“”„‘’«»'":
        cause = 'it has curly or single quotes; write straight ones (")'
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON cannot hold comments"
    elif "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        cause = "there is a comma after the last item"
    elif error.msg.startswith("Invalid control"):
        cause = "a quote is not closed, or a line break in a text is not written as \\n"
    elif not (after[0].isascii() and after[0].isprintable()):
        cause = f"column {error.colno} holds U+{ord(after[0]):04X}; delete or retype it"
    elif error.msg == "Extra data":
        cause = "more follows the end of the data; put all items in one [list]"
    else:
        cause = f"{error.msg[0].lower()}{error.msg[1:]}, at column {error.colno}"
    return f"Line {error.lineno} is not valid JSON: {cause}."


def _refusal(why: str) -> Refused:
    return Refused("bad_request", why)


def _too_long(most_bytes: int = MOST_BYTES) -> Refused:
    return _refusal(f"The file is larger than the limit of {most_bytes // 1024:,} KiB.")


def _too_deep() -> Refused:
    return _refusal(f"The file nests lists or tables more than {DEEPEST} deep.")


def _too_many() -> Refused:
    return _refusal(f"The file holds more than {MOST_VALUES:,} values.")


def _too_large_a_number() -> Refused:
    return _refusal("The file holds a number that is too large.")
