"""Links to a table: the server's base URL, `#`, and a code."""

import re
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit, urlunsplit

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_CODE = re.compile(r"[A-Za-z0-9_-]*")
_WHOLE_LINK = re.compile(r"(?i)(?<![a-z])(?:https?|wss?)://(?:(?!\]\()[^\s<>|\"`])+")
_ADVICE = "A link looks like http://localhost:8470/#CODE."


@dataclass(frozen=True)
class Link:
    """A server, and perhaps a table on it.

    A device link, `#TABLE~TOKEN`, carries a player to another device; it has no `code`. A recovery
    link, `#~TOKEN`, does so without naming a table. `#key=KEY` carries a club's key.
    """

    base: str
    code: str = ""
    table: str = ""
    token: str = field(default="", repr=False)
    key: str = field(default="", repr=False)

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Read a link as chat apps leave it, or raise ValueError saying what is wrong."""
        address, mark, fragment = _picked_out(text).partition("#")
        if not mark:
            address, mark, fragment = address.partition("%23")
        base = _base(address if mark else _trimmed(address, "/]" if "[" in address else "/_-"))
        if fragment.startswith("key="):
            # A key is anybody's text, so its last mark may be its own.
            return cls(base, key=unquote(fragment.removeprefix("key=")))
        code, _, token = re.sub("(?i)^([^~]*?)%7E", r"\1~", fragment).partition("~")
        # An app may have added its own parameters, or encoded the punctuation that followed.
        code = _trimmed(_visible(unquote(re.split("[?&]", code)[0])))
        token = unquote(_trimmed(token, "_-="))
        if not _CODE.fullmatch(code.removeprefix("/")):
            raise ValueError(f"The part after # is not a code. {_ADVICE}")
        if token or code.startswith("/"):
            return cls(base, table=code.removeprefix("/"), token=token)
        return cls(base, code)

    @property
    def socket(self) -> str:
        return f"ws{self.base.removeprefix('http')}ws"

    def __str__(self) -> str:
        if self.token:
            return f"{self.base}#{self.table}~{_encoded(self.token)}"
        fragment = self.code or (self.key and f"key={_encoded(self.key)}")
        return f"{self.base}#{fragment}" if fragment else self.base


def _picked_out(text: str) -> str:
    """The one link in a sentence, in brackets or in Markdown; or else all of the text."""
    text = _visible(text).strip()
    if found := _WHOLE_LINK.findall(text):
        if len({_trimmed(link) for link in found}) > 1:
            raise ValueError(f"That is more than one link. {_ADVICE}")
        return str(found[0])
    return re.sub(r"^(?:(?!\[[0-9a-fA-F]*:)[^\w#/])+", "", text).rstrip(">")


def _visible(text: str) -> str:
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def _trimmed(text: str, own: str = "") -> str:
    """Without the punctuation and symbols at its end, but for those that may be its `own`."""
    marks = {letter for letter in text if not letter.isalnum() and letter not in own}
    return text.rstrip("".join(marks))


def _base(address: str) -> str:
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        valid = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not address.isprintable() or " " in address:
        raise ValueError(f"That is not a link to a server. {_ADVICE}")
    path = parts.path.removesuffix("/index.html")
    if parts.scheme in ("ws", "wss"):
        path = path.removesuffix("/ws")
    return urlunsplit((_SCHEMES[parts.scheme], parts.netloc, path.rstrip("/") + "/", "", ""))


def _encoded(secret: str) -> str:
    return quote(secret, safe="").replace(".", "%2E").replace("~", "%7E")
