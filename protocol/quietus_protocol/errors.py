"""The error reply, as an exception."""

from typing import Any


class RequestError(Exception):
    """A request was refused. `code` is for programs, and `message` for people."""

    def __init__(self, code: str, message: str, retry_after: float | None = None) -> None:
        super().__init__(code, message, retry_after)
        self.code = code
        self.message = message
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.message

    def reply(self, request_id: str) -> dict[str, Any]:
        wait = {} if self.retry_after is None else {"retry_after": self.retry_after}
        return {
            "type": "error",
            "id": request_id,
            "code": self.code,
            "message": self.message,
        } | wait
