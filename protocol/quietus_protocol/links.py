"""Links to a table: the server's base URL, `#`, and a code."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit, urlunsplit

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_CODE = re.compile(r"[A-Za-z0-9_-]*")


@dataclass(frozen=True)
class Link:
    """A server, and perhaps a table on it.

    A device link, `#TABLE~TOKEN`, carries a player to another device; it has no `code`.
    """

    base: str
    code: str = ""
    table: str = ""
    token: str = ""

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Read a link as people paste it, or raise ValueError saying what is wrong."""
        text = text.strip().strip("<>")
        advice = "A link looks like http://localhost:8470/#CODE."
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            valid = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or any(letter.isspace() for letter in text):
            raise ValueError(f"That is not a link to a server. {advice}")
        path = parts.path.removesuffix("/index.html")
        if parts.scheme in ("ws", "wss"):
            path = path.removesuffix("/ws")
        base = urlunsplit((_SCHEMES[parts.scheme], parts.netloc, path.rstrip("/") + "/", "", ""))
        code, _, token = parts.fragment.partition("~")
        if not _CODE.fullmatch(code):
            raise ValueError(f"The part after # is not a code. {advice}")
        return cls(base, table=code, token=token) if token else cls(base, code)

    @property
    def socket(self) -> str:
        return f"ws{self.base.removeprefix('http')}ws"

    def __str__(self) -> str:
        fragment = f"{self.table}~{self.token}" if self.token else self.code
        return f"{self.base}#{fragment}" if fragment else self.base
