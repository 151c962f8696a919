import pytest

from quietus_protocol.links import Link


@pytest.mark.parametrize(
    ("text", "socket"),
    [
        ("http://localhost:8470/#code", "ws://localhost:8470/ws"),
        (" <localhost:8470#code>\n", "ws://localhost:8470/ws"),
        ("https://club.example/games#code", "wss://club.example/games/ws"),
        ("https://club.example/games/index.html?from=chat#code", "wss://club.example/games/ws"),
        ("wss://club.example/games/ws#code", "wss://club.example/games/ws"),
        ("http://[::1]:8470/#code", "ws://[::1]:8470/ws"),
    ],
)
def test_a_link_is_read_as_people_paste_it(text, socket):
    link = Link.parse(text)
    assert (link.socket, link.code) == (socket, "code")
    assert Link.parse(str(link)) == link


def test_a_device_link_names_a_table_and_a_token():
    link = Link.parse("http://localhost/#table~token")
    assert (link.code, link.table, link.token) == ("", "table", "token")


@pytest.mark.parametrize(
    "text", ["", "#code", "ftp://a/", "http://a:port/", "a b", "http://a/#c.d"]
)
def test_anything_else_gets_an_example(text):
    with pytest.raises(ValueError, match="A link looks like"):
        Link.parse(text)
