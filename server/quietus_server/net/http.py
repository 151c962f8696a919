"""Plain HTTP: the browser client's files, the health check and the metrics."""

import asyncio
import gzip
import hashlib
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from quietus_server.catalogue import static_folders
from quietus_server.node import Node

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_GUARDS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


class _File(NamedTuple):
    kind: str
    body: bytes
    zipped: bytes
    tag: str


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), "text/plain; charset=utf-8")


def path_of(request: Request) -> str:
    return unquote(request.path.partition("?")[0])


class Http:
    def __init__(self, node: Node) -> None:
        self._node = node
        # Read once and looked up by name, so no request's path ever reaches the file system.
        folders = {"": node.settings.static, **static_folders()} if node.settings.static else {}
        self._files = {
            prefix + name: file
            for prefix, folder in folders.items()
            for name, file in _read_files(folder).items()
        }
        self._checking = asyncio.Lock()
        self._checks, self._was_healthy = 0, False

    async def respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.")
            response.headers["Allow"] = "GET, HEAD"
            return response
        response = await self._get(request)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _healthy(self) -> bool:
        """All who ask during one check share its answer, so that they cannot crowd the store."""
        checks = self._checks
        async with self._checking:
            if self._checks == checks:
                self._was_healthy = await self._node.journal.healthy()
                self._checks += 1
        return self._was_healthy

    async def _get(self, request: Request) -> Response:
        path = path_of(request)
        if path == "/healthz":
            if await self._healthy():
                return plain(HTTPStatus.OK, "ok")
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store of games is unavailable.")
        if path == "/metrics":
            metrics = self._node.metrics
            metrics.tasks.set(len(asyncio.all_tasks()))
            return _response(HTTPStatus.OK, generate_latest(metrics.registry), CONTENT_TYPE_LATEST)
        file = self._files.get("/index.html" if path == "/" else path)
        if file is None:
            return plain(HTTPStatus.NOT_FOUND, "There is nothing here.")
        headers = {"ETag": file.tag, "Vary": "Accept-Encoding"}
        if file.tag in request.headers.get_all("If-None-Match"):
            return Response(304, "Not Modified", Headers(_GUARDS | headers))
        if any("gzip" in line for line in request.headers.get_all("Accept-Encoding")):
            headers["Content-Encoding"] = "gzip"
        body = file.zipped if "Content-Encoding" in headers else file.body
        return _response(HTTPStatus.OK, body, file.kind, headers)


def _response(
    status: HTTPStatus, body: bytes, kind: str, extra: dict[str, str] | None = None
) -> Response:
    headers = _GUARDS | {"Content-Type": kind, "Content-Length": str(len(body))} | (extra or {})
    return Response(status.value, status.phrase, Headers(headers), body)


def _read_files(folder: Path) -> dict[str, _File]:
    files = {}
    for path in folder.rglob("*"):
        if path.suffix in _TYPES and path.is_file():
            body = path.read_bytes()
            tag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
            name = f"/{path.relative_to(folder).as_posix()}"
            files[name] = _File(_TYPES[path.suffix], body, _zipped(body), tag)
    return files


@cache
def _zipped(body: bytes) -> bytes:
    """Once for a process, however many servers it starts."""
    return gzip.compress(body, 6)
