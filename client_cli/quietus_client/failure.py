"""The error that a command reports to its user."""


class Failure(Exception):
    """The command cannot go on. The message is a sentence that says why, and what to do."""
