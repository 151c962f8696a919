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


@pytest.mark.parametrize(
    "dressed",
    [
        *("{}.", "{}!?", "({})", "({}).", "[{}],", '"{}"', "“{}”", "«{}»", "'{}'", "`{}`"),
        *("**{}**", "_{}_", "~~{}~~", "||{}||", "{}…", "{}。", "（{}）", "{}🎲", "{}/", "{}%29."),
        *("\u200e{}\u200b", "\ufeff{}\xa0", "{}%E2%80%8B", "{}%20", "{}?utm_source=chat"),
        *("[join]({})", "[{0}]({0})", "<{}|our game>", "Join us: {} at eight"),
    ],
)
def test_a_link_is_read_as_chat_apps_leave_it(dressed):
    for link in (Link("http://club.example/", "abc234"), Link("http://[::1]:8470/", "abc234")):
        assert Link.parse(dressed.format(link)) == link


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("http://a:1/%23abc", {"code": "abc"}),
        ("(a:1/#ab\u00adc)", {"code": "abc"}),
        ("(http://a:1).", {}),
        ("http://a:1/#/table", {"table": "table"}),
        ("http://a:1/#table%7Etok-en_.", {"table": "table", "token": "tok-en_"}),
        ("http://a:1/#~my%20token%21", {"token": "my token!"}),
        ("http://a:1/#key=s%C3%A9same%20ouvre!", {"key": "sésame ouvre!"}),
    ],
)
def test_each_kind_of_link_is_told_apart(text, fields):
    assert Link.parse(text) == Link("http://a:1/", **fields)


@pytest.mark.parametrize("secret", ["a.", "a~b~", "100%", "ключ (club)", "a#b&c?"])
def test_any_secret_survives_its_link(secret):
    for link in (Link("http://a/", token=secret), Link("http://a/", key=secret)):
        assert Link.parse(str(link)) == link


def test_a_device_link_names_a_table_and_a_token():
    link = Link.parse("http://localhost/#table~token")
    assert (link.code, link.table, link.token) == ("", "table", "token")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "#code",
        "ftp://a/",
        "http://a:port/",
        "a b",
        "http://a/#c.d",
        "http://a/#b or http://a/#c",
        "http://a\udce9/",
    ],
)
def test_anything_else_gets_an_example(text):
    with pytest.raises(ValueError, match="A link looks like"):
        Link.parse(text)
