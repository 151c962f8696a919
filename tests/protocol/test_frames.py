"""Whatever a client sends becomes a typed request or a `bad_request`."""

import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quietus_protocol import requests
from quietus_protocol.codecs import JSON, MSGPACK, check_plain
from quietus_protocol.errors import RequestError

KINDS = [*requests.Request.__subclasses__(), *requests.Change.__subclasses__()]
FIELDS = sorted({field for kind in KINDS for field in kind.__struct_fields__} - {"id"})

leaves = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.text(st.characters(), max_size=5)
)
values = st.recursive(leaves, lambda v: st.lists(v) | st.dictionaries(st.text(), v), max_leaves=4)
messages = st.builds(
    lambda kind, fields: {"type": requests.tag_of(kind), "id": "1", **fields},
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=3),
)
patiently = settings(deadline=None, max_examples=300)


def read(codec, frame):
    try:
        message = codec.decode(frame)
        check_plain(message, 32)
        request = requests.parse(message)
    except RequestError as error:
        assert error.code == "bad_request"
        message, request = error.reply(""), None
    for other in (JSON, MSGPACK):
        encoded = other.encode(message)
        assert other.decode(encoded if other.binary else encoded.decode()) == message
    return request


@patiently
@given(st.binary() | st.text())
def test_any_frame(frame):
    assert read(JSON, frame) is read(MSGPACK, frame) is None


@patiently
@given(messages, st.integers(0), st.binary(max_size=2))
def test_any_message_in_either_codec_whole_or_garbled(message, where, noise):
    request = read(JSON, json.dumps(message))
    try:
        packed = msgpack.packb(message)
    except UnicodeEncodeError:
        assert request is None
        return
    assert read(MSGPACK, packed) == request
    where %= len(packed)
    read(MSGPACK, packed[:where] + noise + packed[where + 1 :])


def test_unknown_keys_are_ignored():
    frame = '{"type": "act", "id": "1", "role": "north", "command": "roll", "colour": "red"}'
    assert read(JSON, frame) == requests.Act(id="1", role="north", command="roll")


@pytest.mark.parametrize(
    "value", [b"bytes", msgpack.ExtType(1, b""), msgpack.Timestamp(1), {b"k": 1}]
)
def test_what_json_cannot_carry_is_refused(value):
    assert read(MSGPACK, msgpack.packb({"type": "games", "id": "1", "extra": value})) is None
