"""Checked copies of a store, and their rotation."""

import asyncio
import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from quietus_server.admin import access
from quietus_server.admin.checking import Report, check_store
from quietus_server.journal.interface import StoreError
from quietus_server.journal.opening import is_postgres
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite import salvage as sqlite_salvage

_ROTATED = re.compile(r"quietus-(\d{8}-\d{6})(?:-(\d+))?(?:-damaged)?\.\w+")
_PASSWORDS = (
    re.compile(r"^\w+://[^:@/?]*(?P<cut>:(?P<password>[^@/?]*))@"),
    re.compile(r"[?&](?P<cut>password=(?P<password>[^&]*)&?)"),
)
_ABANDONED_SECONDS = 86_400


class Backup(NamedTuple):
    path: Path
    report: Report | None
    """None for a database of an older format, which cannot be checked."""
    removed: list[Path]


async def back_up(location: str, named: str, keep: int | None = None, *, dry: bool) -> Backup:
    """Copy to a new file or, with `keep`, into a folder of which only the newest are kept.

    Sound and damaged backups are counted apart, so that damage never ousts a sound one.
    """
    target = Path(named).expanduser().resolve()
    rotating = keep is not None or target.is_dir() or named.endswith(("/", os.sep))
    if not is_postgres(location):
        access.existing_file(location)
    if target.exists() and not target.is_dir():
        advice = "Name a folder, not a file." if rotating else "Give the backup a new name."
        raise StoreError(f"{target} already exists. {advice}")
    folder, kind = target if rotating else target.parent, "dump" if is_postgres(location) else "db"
    if not rotating and not folder.is_dir():
        raise StoreError(f"The backup to {target} failed: there is no folder {folder}.")
    partial = folder / f".quietus-{secrets.token_hex(4)}.partial"
    try:
        if dry:
            report: Report | None = await check_store(location)
        else:
            if rotating:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            report = await (_dump if kind == "dump" else _copy)(location, partial)
        damaged = report is not None and not report.sound
        if rotating:
            target = _next_name(folder, kind, damaged=damaged)
        old = _rotated(folder, kind, damaged=damaged) if keep else []
        removed = old[: max(0, len(old) + 1 - (keep or 0))]
        if not dry:
            _publish(partial, target)
            for path in [*removed, *(_abandoned(folder) if keep else ())]:
                path.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup to {target} failed: {error}.") from None
    finally:
        if partial.exists():
            partial.unlink()
    return Backup(target, report, removed)


async def _copy(location: str, target: Path) -> Report:
    with access.readable_file(location) as (source, flaws):
        flaws += sqlite_salvage.copy(source, target)
    report = await check_store(str(target))
    return report._replace(flaws=flaws + report.flaws)


async def _dump(location: str, target: Path) -> Report | None:
    current = await access.database_format(location) == len(sqlite_file.MIGRATIONS)
    # Anyone on the machine can read a command's arguments.
    url, environment = location, dict(os.environ)
    for pattern in _PASSWORDS:
        if found := pattern.search(url):
            environment["PGPASSWORD"] = unquote(found["password"])
            url = (url[: found.start("cut")] + url[found.end("cut") :]).rstrip("?&")
    sqlite_file.create_private(target)
    dump = ["--format=custom", "--schema=quietus", "--no-password", f"--file={target}"]
    await _run("pg_dump", [*dump, f"--dbname={url}"], environment)
    await _run("pg_restore", [f"--file={os.devnull}", str(target)], environment)
    return await check_store(location) if current else None


async def _run(program: str, arguments: list[str], environment: dict[str, str]) -> None:
    if not (path := shutil.which(program)):
        raise StoreError(f"Backing up PostgreSQL needs its {program}, which is not on the PATH.")
    process = await asyncio.create_subprocess_exec(
        path, *arguments, env=environment, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    _, said = await process.communicate()
    if process.returncode:
        why = " ".join(said.decode(errors="replace").split())
        raise StoreError(f"No backup was made. {why}")


def _publish(partial: Path, target: Path) -> None:
    """Older backups are removed only once this one would outlast a power cut."""
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.rename(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _orders(folder: Path, kind: str) -> dict[Path, tuple[str, int]]:
    named = {path: _ROTATED.fullmatch(path.name) for path in folder.glob(f"quietus-*.{kind}")}
    return {path: (name[1], int(name[2] or 1)) for path, name in named.items() if name}


def _rotated(folder: Path, kind: str, *, damaged: bool) -> list[Path]:
    """The oldest first."""
    orders = _orders(folder, kind)
    return sorted((p for p in orders if ("-damaged" in p.name) == damaged), key=orders.__getitem__)


def _next_name(folder: Path, kind: str, *, damaged: bool) -> Path:
    """It sorts after all the others, even if the clock has gone back."""
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    latest, number = max(_orders(folder, kind).values(), default=("", 0))
    if stamp <= latest:
        stamp = f"{latest}-{number + 1}"
    return folder / f"quietus-{stamp}{'-damaged' * damaged}.{kind}"


def _abandoned(folder: Path) -> list[Path]:
    """What backups that were killed have left."""
    long_ago = time.time() - _ABANDONED_SECONDS
    return [path for path in folder.glob(".quietus-*.partial*") if path.stat().st_mtime < long_ago]
