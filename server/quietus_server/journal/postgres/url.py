"""Reads a PostgreSQL URL as psql does, and restates it in the terms that the driver knows.

The driver sends each parameter that it does not know to the database, which refuses it. A demand
for security that it cannot meet is refused here, and never dropped.
"""

import configparser
import os
import re
import socket
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode

from quietus_server.journal.interface import StoreError

ADVICE = (
    "That is not a usable PostgreSQL URL. It looks like postgresql://USER:PASSWORD@HOST:5432/NAME, "
    "with any @ : / ? # or % in the password percent-encoded."
)
_URL = re.compile(
    r"postgres(?:ql)?://(?:(?P<user>[^:@/?#]*)(?::(?P<password>[^@/?#]*))?@)?"
    r"(?P<hosts>[^@/?#]*)(?:/(?P<dbname>[^@?#]*))?(?:\?(?P<query>[^#]*))?"
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]+)\]|(?P<name>[^][:]*))(?::(?P<port>\d*))?")
_MAY_HOLD_AT = ("user", "password", "sslpassword", "application_name", "options")
_VARIABLES = {
    "application_name": "PGAPPNAME",
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE",
    "host": "PGHOST",
    "hostaddr": "PGHOSTADDR",
    "port": "PGPORT",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "requiressl": "PGREQUIRESSL",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "target_session_attrs": "PGTARGETSESSIONATTRS",
}
_MET_ONLY_AS = {
    "gssencmode": ("disable", "prefer"),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "no", "off"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
_OF_NO_CONSEQUENCE = (
    "client_encoding",
    "fallback_application_name",
    "gssdelegation",
    "load_balance_hosts",
    "max_protocol_version",
    "sslcompression",
    "sslkeylogfile",
    "sslsni",
)
_TCP_OPTIONS = {
    "keepalives_idle": "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE",
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}


class Target(NamedTuple):
    urls: list[str]
    """One for each host, in the order given."""
    timeout: int
    """Seconds for each host, or 0 if none were given."""
    socket_options: list[tuple[int, int, int]]
    notice: str
    """What the operator should know about how a parameter is met."""


def read_url(url: str) -> Target:
    """Raises `StoreError`, which never quotes the password."""
    given = _parameters(url)
    defaults = {name: os.environ.get(variable, "") for name, variable in _VARIABLES.items()}
    service = _service(given.pop("service", "") or os.environ.get("PGSERVICE", ""))
    given = {name: value for name, value in (defaults | service | given).items() if value}
    for name, met in _MET_ONLY_AS.items():
        if name in given and given.pop(name) not in met:
            raise StoreError(
                f"Quietus cannot meet the connection parameter {name} as it is set, and will not "
                "ignore it. Leave it out; sslmode=verify-full proves who the database is."
            )
    for name in _OF_NO_CONSEQUENCE:
        given.pop(name, None)
    notice = _settle_tls(given)
    timeout, options = _number(given, "connect_timeout", 0), _socket_options(given)
    hosts = _hosts(given)
    wanted = given.pop("target_session_attrs", "any")
    if wanted not in ("any", "read-write", "primary", "prefer-standby"):
        raise StoreError("Quietus writes, so set target_session_attrs to read-write.")
    given["target_session_attrs"] = "any" if len(hosts) == 1 and wanted == "any" else "read-write"
    given.setdefault("application_name", "quietus")
    urls = [f"postgresql://?{urlencode(given | host, quote_via=quote)}" for host in hosts]
    return Target(urls, max(0, timeout), options, notice)


def _parameters(url: str) -> dict[str, str]:
    # A stray delimiter would make part of the password a host or a name, which errors do quote.
    if not (parts := _URL.fullmatch(url)):
        raise StoreError(ADVICE)
    hosts = [_HOST.fullmatch(host) for host in parts["hosts"].split(",")]
    if not all(hosts):
        raise StoreError(ADVICE)
    found = {name: parts[name] or "" for name in ("user", "password", "dbname")}
    found["host"] = ",".join(host["ipv6"] or host["name"] for host in hosts if host)
    found["port"] = ",".join(host["port"] or "" for host in hosts if host)
    for pair in filter(None, (parts["query"] or "").split("&")):
        name, equals, value = pair.partition("=")
        if not equals or ("@" in pair and name not in _MAY_HOLD_AT):
            raise StoreError(ADVICE)
        found[unquote(name)] = value.replace("+", " ") if name == "options" else value
    return {name: unquote(value) for name, value in found.items() if value}


def _service(name: str) -> dict[str, str]:
    if not name:
        return {}
    services = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        services.read(os.environ.get("PGSERVICEFILE") or Path.home() / ".pg_service.conf")
        return dict(services[name])
    except (configparser.Error, KeyError, RuntimeError, UnicodeError):
        raise StoreError(f"No readable service file defines the service {name!r}.") from None


def _settle_tls(given: dict[str, str]) -> str:
    if given.pop("ssl", "") == "true" and not given.get("sslmode", "").startswith("verify"):
        given["sslmode"] = "require"
    if given.pop("requiressl", "") == "1":
        given.setdefault("sslmode", "require")
    binding, notice = given.pop("channel_binding", "prefer"), ""
    if binding not in ("disable", "prefer", "require"):
        raise StoreError("channel_binding is disable, prefer or require.")
    if binding == "require":
        if any(host[:1] in "/" for host in given.get("hostaddr", given.get("host", "")).split(",")):
            raise StoreError("channel_binding=require needs TLS, and so a host that is no socket.")
        # The driver cannot bind channels. A checked certificate also keeps out a go-between.
        notice = (
            "channel_binding=require is met by sslmode=verify-full: the database's certificate "
            "must name its host, and come from a public authority or from sslrootcert"
        )
        given["sslmode"] = "verify-full"
        if not os.access(os.path.expanduser("~/.postgresql/root.crt"), os.R_OK):  # noqa: PTH111
            given.setdefault("sslrootcert", "system")
    if given.get("sslrootcert") == "system":
        if given.setdefault("sslmode", "verify-full") != "verify-full":
            raise StoreError("sslrootcert=system needs sslmode=verify-full.")
        if not (authorities := ssl.get_default_verify_paths().cafile):
            raise StoreError("This system has no file of authorities. Name one in sslrootcert.")
        given["sslrootcert"] = authorities
    return notice


def _socket_options(given: dict[str, str]) -> list[tuple[int, int, int]]:
    options = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, int(_number(given, "keepalives", 1) != 0))]
    for name, option in _TCP_OPTIONS.items():
        if (value := _number(given, name, 0)) > 0 and hasattr(socket, option):
            options.append((socket.IPPROTO_TCP, getattr(socket, option), value))
    return options


def _hosts(given: dict[str, str]) -> list[dict[str, str]]:
    names, addresses = given.pop("host", ""), given.pop("hostaddr", "")
    if names and addresses and given.get("sslmode") == "verify-full":
        raise StoreError("With sslmode=verify-full, give host or hostaddr, and not both.")
    hosts, ports = (addresses or names).split(","), given.pop("port", "").split(",")
    if len(ports) == 1:
        ports *= len(hosts)
    if len(ports) != len(hosts):
        raise StoreError(ADVICE)
    found = []
    for host, port in zip(hosts, ports, strict=True):
        bracketed = f"[{host}]" if host.count(":") > 1 and host[0] not in "/[" else host
        found.append({"host": bracketed, "port": port})
    return found


def _number(given: dict[str, str], name: str, default: int) -> int:
    if not re.fullmatch(r"-?\d{1,9}", text := given.pop(name, str(default))):
        raise StoreError(f"The connection parameter {name} takes a whole number.")
    return int(text)
