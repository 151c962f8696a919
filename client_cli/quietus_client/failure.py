"""The errors that a command reports to its user."""

from quietus_client.text import safe, safe_lines, undecoded
from quietus_core.game import Refused
from quietus_protocol.errors import RequestError


class Failure(Exception):
    """The command cannot go on. The message is a sentence that says why, and what to do."""


EXPECTED = (Failure, Refused, RequestError, OSError, UnicodeEncodeError)
INTERRUPTED = 130


def explain(error: Exception | str) -> str:
    """The error's message, safe to print. Only a list of mistakes keeps its lines, indented."""
    if isinstance(error, UnicodeEncodeError):
        return undecoded(error)
    if isinstance(error, OSError) and error.strerror:
        return safe(f"{error.filename}: {error.strerror}." if error.filename else error.strerror)
    if isinstance(error, RequestError) and error.code != "bad_request":
        return safe(error)
    return safe_lines(str(error)).replace("\n", "\n  ")
