"""Opens the socket to a server, through a proxy where one applies, and words what went wrong."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, InvalidStatus, ProxyError
from websockets.typing import Subprotocol

from quietus_protocol.codecs import MSGPACK
from quietus_protocol.links import Link

_OPEN_SECONDS = 5
_BYPASS = "name the server in no_proxy"


class Hopeless(ConnectionError):
    """Trying again cannot help."""


async def dial(link: Link) -> ClientConnection:
    try:
        return await connect(
            link.socket,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            proxy=None if is_this_machine(urlsplit(link.base).hostname or "") else True,
            compression=None,
            max_size=2**24,
            open_timeout=_OPEN_SECONDS,
            close_timeout=1,
        )
    except ImportError:
        why = f"your SOCKS proxy needs `pip install python-socks[asyncio]`; or {_BYPASS}"
        raise Hopeless(_unreachable(link, why)) from None
    except InvalidProxy as error:
        # Its own message repeats the setting, which may hold a password.
        why = f"your proxy setting cannot be used ({error.msg}); mend it, or {_BYPASS}"
        raise Hopeless(_unreachable(link, why)) from None
    except UnicodeError:
        raise Hopeless(_unreachable(link, "that is not a host's name")) from None


def is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def explain(link: Link, error: Exception) -> str:
    why = str(error) or "it does not answer"
    if isinstance(error, InvalidStatus):
        why = f"it answers HTTP {error.response.status_code} {error.response.reason_phrase}"
    elif isinstance(error, ProxyError):
        why = f"{why}; to go without the proxy, {_BYPASS}"
    elif isinstance(error, ConnectionRefusedError):
        why = "nothing is listening there"
    return _unreachable(link, why)


def _unreachable(link: Link, why: str) -> str:
    return f"No Quietus server can be reached at {link.base}: {why}."
