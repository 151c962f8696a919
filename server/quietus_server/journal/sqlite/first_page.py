"""What must be put right before SQLite opens a file: a lost first page, or another file's log.

The first page holds the schema and no row. Every store starts with the tables of format 1 on the
same pages, so a new first page leads to all of them again.
"""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from mmap import ACCESS_READ, mmap
from pathlib import Path

from quietus_server.journal.interface import StoreError
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite import lock, salvage
from quietus_server.journal.sqlite.pages import leaf_records, leaf_rows
from quietus_server.journal.sqlite.rows import UNREADABLE, folder_near
from quietus_server.logs import log

FLAW = "its first page cannot be read"

_PAGE = 4096
_WITHOUT_A_LOG = b"\x01\x01"


def has_stray_log(path: Path) -> bool:
    """Whether a backup was put here, and the old store's log is still beside it.

    SQLite would apply that log to it. A backup's header says that it has none.
    """
    stray = _beside(path, "-wal")
    try:
        if not stray.stat().st_size or lock.is_held(path):
            return False
        with path.open("rb") as file:
            return file.read(20)[18:] == _WITHOUT_A_LOG
    except OSError:
        # There is no log, or else opening the store will say what is wrong.
        return False


def require_own_log(path: Path) -> None:
    if has_stray_log(path):
        raise StoreError(
            f"{path} is a restored backup, but {path.name}-wal belongs to the store that it "
            "replaced. Start or restart the server, which puts that aside."
        )


def is_lost(path: Path) -> bool:
    """Whether it is a store without its first page. Raises `StoreError` if it is no store."""
    try:
        sqlite_file.format_of(path)
    except sqlite_file.FirstPageError:
        if lock.is_held(path):
            raise
        with _pages(path) as pages:
            if not any(leaf_records(pages, _PAGE)):
                raise
        return True
    return False


@contextmanager
def mended_copy(source: Path) -> Iterator[Path]:
    """A temporary copy of a store whose first page is lost, in the current format."""
    with folder_near(source) as folder:
        image, copy = Path(folder) / "image.db", Path(folder) / "copy.db"
        try:
            _copy_bytes(source, image)
            _graft(image)
            salvage.copy(image, copy)
            with closing(sqlite_file.connect(copy, "rw")) as db:
                sqlite_file.migrate(db, sqlite_file.format_of(copy))
                db.executemany("REPLACE INTO bans VALUES (?, ?, ?)", _bans(image))
                found = db.execute("SELECT 1 FROM records WHERE seq = 1").fetchone()
        except (StoreError, *UNREADABLE) as error:
            if not sqlite_file.may_be_damage(error):
                raise
            found = None
        if not found:
            raise StoreError(f"{source} is damaged in its first page. Restore a backup.")
        yield copy


def mend(path: Path) -> None:
    """For the holder of the store's lock, before it has a connection."""
    kept = salvage.keeping_place(path)
    with mended_copy(path) as copy:
        _copy_bytes(path, kept)
        _graft(path)
        with (
            closing(sqlite_file.connect(copy, "ro")) as fresh,
            closing(sqlite_file.connect_leniently(path, "rw")) as store,
        ):
            sqlite_file.make_durable(store)
            fresh.backup(store)
    log.error("store damaged; rebuilt from all that could be read", flaws=[FLAW], kept=str(kept))


def put_log_aside(path: Path) -> None:
    """For the holder of the store's lock, before it has a connection."""
    kept = _beside(path, "-wal").replace(_beside(path, ".damaged-wal"))
    _beside(path, "-shm").unlink(missing_ok=True)
    log.warning("store was restored; the old one's log is put aside", kept=str(kept))


def _graft(path: Path) -> None:
    """Give it the first page of format 1, and then whatever its log holds."""
    with folder_near(path) as folder:
        with closing(sqlite_file.connect(blank := Path(folder) / "blank.db", "rwc")) as db:
            db.execute(f"PRAGMA page_size = {_PAGE}")
            sqlite_file.migrate(db, 0, 1)
            db.execute("PRAGMA journal_mode = WAL")
        page = bytearray(blank.read_bytes()[:_PAGE])
    # With no count of pages in the header, SQLite goes by the file's size.
    page[28:32] = bytes(4)
    with path.open("rb+") as file:
        file.write(page)
    with closing(sqlite_file.connect_leniently(path, "rw")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _bans(path: Path) -> list[list[object]]:
    """Format 1 has no bans, so they are known by their shape."""
    with _pages(path) as pages:
        rows = [row for _, row in leaf_rows(pages, _PAGE) if len(row) == 3]
    return [row for row in rows if all(map(isinstance, row, (str, int | float, str)))]


def _copy_bytes(source: Path, target: Path) -> None:
    for suffix in ("", "-wal"):
        if _beside(source, suffix).exists() and _beside(source, suffix).stat().st_size:
            sqlite_file.create_private(_beside(target, suffix))
            shutil.copyfile(_beside(source, suffix), _beside(target, suffix))


@contextmanager
def _pages(path: Path) -> Iterator[mmap]:
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as pages:
        yield pages


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
