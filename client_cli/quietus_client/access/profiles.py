"""Who this machine is on each server: one token for each profile, and the club's key."""

import getpass
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from platformdirs import user_data_path

from quietus_client.failure import Failure
from quietus_client.text import safe

DEFAULT = "default"
_LONGEST_NAME = 40


def data_folder() -> Path:
    return user_data_path("quietus")


def token_for(server: str, profile: str, *, first: str = "") -> str:
    """The profile's token. A new profile gets `first`, or else a random one."""
    path = _path(server, profile)
    try:
        if not path.exists():
            _create(path, first or secrets.token_urlsafe(32))
        token = _read(path)
    except OSError as error:
        raise Failure(f"Cannot keep your profile in {path.parent}: {error.strerror}.") from None
    if not token:
        raise Failure(f"The profile in {path} is damaged. Delete it to become a new player.")
    return token


def existing_token(server: str, profile: str) -> str:
    """Empty if there is no such profile."""
    return token_for(server, profile) if _path(server, profile).exists() else ""


def profiles_for(server: str) -> list[str]:
    return sorted(unquote(path.stem.rpartition("-")[0]) for path in _folder(server).glob("*.token"))


def swap(server: str, one: str, other: str) -> None:
    """The profiles exchange their players. At every step, each token is in some profile's file."""
    first, second = _path(server, one), _path(server, other)
    spare = _path(server, f"spare-{secrets.token_hex(4)}")
    if held := first.exists():
        first.rename(spare)
    second.rename(first)
    if held:
        spare.rename(second)


def forget(token: str) -> None:
    """Under every address by which this machine knows the server."""
    for path in (data_folder() / "profiles").glob("*/*.token"):
        if _read(path) == token:
            path.unlink(missing_ok=True)
            path.with_name(_name_file(token)).unlink(missing_ok=True)


def key_for(server: str) -> str:
    try:
        return (_folder(server) / "key").read_text(encoding="utf-8").removesuffix("\n")
    except (OSError, UnicodeError):
        return ""


def keep_key(server: str, key: str) -> None:
    if key != key_for(server):
        (path := _folder(server) / "key").unlink(missing_ok=True)
        _create(path, key)


def name_for(server: str, token: str) -> str:
    """What this player last asked to be called."""
    try:
        return _read(_folder(server) / _name_file(token))
    except OSError:
        return ""


def keep_name(server: str, token: str, name: str) -> None:
    if name != name_for(server, token):
        # With nowhere to write, the name still holds for this visit.
        with suppress(OSError):
            (path := _folder(server) / _name_file(token)).unlink(missing_ok=True)
            _create(path, name)


def tokens_for(server: str) -> list[str]:
    """The token of every profile that this machine has on the server, the default one first."""
    paths = sorted(_folder(server).glob("*.token"), key=lambda p: not p.name.startswith(DEFAULT))
    return [token for path in paths if (token := _read(path))]


def default_name(profile: str | None) -> str:
    try:
        name = profile if profile and profile != DEFAULT else safe(getpass.getuser())
    except (KeyError, OSError):
        name = ""
    return name.strip()[:_LONGEST_NAME] or "Player"


def _path(server: str, profile: str) -> Path:
    return _folder(server) / f"{_file_name(profile)}.token"


def _name_file(token: str) -> str:
    """A name goes with its player, when profiles are swapped."""
    return f"{hashlib.sha256(token.encode(errors='replace')).hexdigest()[:16]}.name"


def _folder(server: str) -> Path:
    """Spellings of one address share a folder, so that they are the same player."""
    parts = urlsplit(server)
    host = "localhost" if parts.hostname in ("127.0.0.1", "::1") else parts.hostname
    port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, 0)
    return data_folder() / "profiles" / _file_name(f"{parts.scheme}-{host}-{port}{parts.path}")


def _file_name(text: str) -> str:
    """Readable, and distinct even where file names ignore case or must be short."""
    data = text.encode(errors="replace")
    return f"{quote(data, safe='')[:60].lstrip('.')}-{hashlib.sha256(data).hexdigest()[:16]}"


def _read(path: Path) -> str:
    token = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    return token if token.isprintable() and "\ufffd" not in token else ""


def _create(path: Path, token: str) -> None:
    """The file appears whole and readable by its owner alone, and the first of a race wins."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{token}\n")
            file.flush()
            os.fsync(descriptor)
        path.hardlink_to(draft)
    except FileExistsError:
        pass
    finally:
        Path(draft).unlink()
