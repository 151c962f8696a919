import codecs
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quietus_core.files.userfile import MOST_BYTES, read_map, read_toml
from quietus_core.game import Refused

TEXT = '# é\ntitle = "Café"\nmap = """\n#.\n.#\n"""\n'
READ = {"title": "Café", "map": "#.\n.#\n"}

SAVED = {
    "text": TEXT,
    "text with a mark": "\ufeff" + TEXT,
    "utf-8": TEXT.encode(),
    "utf-8 with a mark": TEXT.encode("utf-8-sig"),
    "two marks": codecs.BOM_UTF8 + TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 unmarked": TEXT.encode("utf-16-le"),
    "utf-16 big-endian unmarked": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "crlf converted twice": TEXT.replace("\n", "\r\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "end-of-file mark": TEXT + "\x1a",
}

FAULTY = {
    "Line 1 is not UTF-8": TEXT.encode("cp1252"),
    "is not UTF-16": TEXT.encode("utf-16")[:-1],
    "zero bytes": TEXT.encode("utf-16-le").decode(errors="replace"),
    "broken character": 'a = "\ud800"',
    "Word or zip": b"PK\x03\x04",
    "rich text": b"{\\rtf1 a = 1}",
    "Line 1 .*Markdown": "```toml\na = 1\n```\n",
    "JSON": '{"a": 1}',
    "Line 2 .*curly quotes": "a = 1\nb = “x”",
    "Line 1 .*curly quotes": 'b = "x”\n',
    "Line 1 .*no-break space": "a\u00a0= 1",
    "U\\+001B": "a = 1 # \x1b[2J",
    "Line 2 .*second time": "a = 1\na = 2\n",
    "quote is not closed": 'a = "x\n',
    "needs quotes": "a = north\n",
    "Line 3 .*comma": "a = [\n1\n2]\n",
    "ends before": 'a = """\n#.',
    "Line 2 .*column 1": "a = 1\n" + "." * 30 + "\n",
    "256 KiB": "#" * (MOST_BYTES + 1),
    "limit of 256": "#" + "é" * (MOST_BYTES - 1),
    "nests lists": "a = " + "[" * 5000,
    "nests lists or": "a." * 100_000 + "a = 1",
    "12 deep": "[" + '"a" . ' * 30_000 + "a]",
    "20,000 values": "a = [" + "1," * 30_000 + "]",
    "too large": "a = " + "9" * 5000,
    "number that": "a = 0x" + "f" * 5000,
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read_toml(SAVED[way]) == READ


@pytest.mark.parametrize("cause", FAULTY)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(Refused, match=cause) as refusal:
        read_toml(FAULTY[cause])
    assert refusal.value.code == "bad_request"
    assert refusal.value.why.isprintable()


def test_brackets_and_dots_in_strings_and_comments_are_no_nesting():
    noise = "[{a.b" * 50 + ".c" * 50
    assert read_toml(f'a = \'{noise}\' # {noise}\nb = """{noise}"""') == {"a": noise, "b": noise}


def test_a_parsed_map_is_held_to_the_same_limits():
    endless = {}
    endless["a"] = endless
    for cause, data in {
        "deep": endless,
        "values": {"a": [0] * 50_000},
        "KiB": {"a": ["x" * 200_000] * 2},
    }.items():
        with pytest.raises(Refused, match=cause):
            read_map(data)


@settings(max_examples=150, deadline=None)
@given(st.binary(max_size=40) | st.text("a1=.,[]{}\"'\\#\n\r \x1b“", max_size=30))
def test_anything_is_read_or_refused(data):
    try:
        assert isinstance(read_toml(data), dict)
    except Refused as refusal:
        assert refusal.why.isprintable()


@pytest.mark.parametrize("text", ["a = { b = 1,\n  c = 2 }\n", "a = { b = 1, c = 2, }\n"])
def test_loose_braces_are_explained_until_python_reads_toml_1_1(text):
    if sys.version_info >= (3, 15):
        assert read_toml(text) == {"a": {"b": 1, "c": 2}}
    else:
        with pytest.raises(Refused, match=r"Line 1 .*on one line, with no comma after its last"):
            read_toml(text)
