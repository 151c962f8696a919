"""Reads records straight from a SQLite file's leaf pages, when the way to them is damaged.

One interior page leads to hundreds of leaves, which SQLite cannot reach without it, and Python
has no access to SQLite's own recovery. The layout is at https://sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from mmap import mmap

Row = tuple[str, int, float, bytes]

_TABLE_LEAF = 13
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8)
_REAL, _ZERO, _ONE, _FIRST_STRING = 7, 8, 9, 12


def leaf_records(file: mmap, size: int) -> Iterator[tuple[int, Row]]:
    """Each row that is shaped like a record, with its rowid. `size` is that of a page."""
    for rowid, row in leaf_rows(file, size):
        match row:
            case [str(table), int(seq), int() | float() as time, bytes(body)]:
                yield rowid, (table, seq, time, body)


def leaf_rows(file: mmap, size: int) -> Iterator[tuple[int, list[object]]]:
    free = _free_pages(file, size)
    for number in range(2, len(file) // size + 1):
        page = _page(file, size, number)
        if page[0] != _TABLE_LEAF or number in free:
            continue
        for cell in range(min(int.from_bytes(page[3:5]), (size - 8) // 2)):
            try:
                rowid, payload = _cell(file, page, int.from_bytes(page[8 + 2 * cell :][:2]))
                row = _values(payload)
            except (IndexError, ValueError, struct.error):
                # Whoever reads the table will find this record missing, and say so.
                continue
            yield rowid, row


def _page(file: mmap, size: int, number: int) -> bytes:
    return file[(number - 1) * size : number * size] if number > 0 else b""


def _free_pages(file: mmap, size: int) -> set[int]:
    """These may hold what has been deleted or erased."""
    free: set[int] = set()
    trunk = int.from_bytes(file[32:36]) if file[:6] == b"SQLite" else 0
    while trunk not in free and len(page := _page(file, size, trunk)) == size:
        following, count, *leaves = struct.unpack(f">{size // 4}I", page)
        free |= {trunk, *leaves[:count]}
        trunk = following
    return free


def _cell(file: mmap, page: bytes, at: int) -> tuple[int, bytes]:
    size = len(page)
    length, at = _varint(page, at)
    rowid, at = _varint(page, at)
    if length <= size - 35:
        return rowid, page[at : at + length]
    if length > len(file):
        raise ValueError
    least = (size - 12) * 32 // 255 - 23
    local = least + (length - least) % (size - 4)
    local = local if local <= size - 35 else least
    payload, link = bytearray(page[at : at + local]), page[at + local : at + local + 4]
    while len(payload) < length:
        if not (overflow := _page(file, size, int.from_bytes(link))):
            raise ValueError
        link = overflow[:4]
        payload += overflow[4:]
    return rowid, bytes(payload[:length])


def _values(payload: bytes) -> list[object]:
    start, at = _varint(payload, 0)
    kinds = []
    while at < start:
        kind, at = _varint(payload, at)
        kinds.append(kind)
    values: list[object] = []
    for kind in kinds:
        if kind >= _FIRST_STRING:
            data = payload[at : (at := at + (kind - _FIRST_STRING) // 2)]
            values.append(data.decode() if kind % 2 else data)
        elif kind == _REAL:
            values += struct.unpack(">d", payload[at : (at := at + 8)])
        elif kind in (_ZERO, _ONE):
            values.append(kind - _ZERO)
        else:
            data = payload[at : (at := at + _INTEGER_SIZES[kind])]
            values.append(int.from_bytes(data, signed=True) if kind else None)
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9
