"""Logging: readable on a terminal, JSON otherwise.

Nothing that a user wrote is logged (names, chat, commands, options), and no secret. Tracebacks
are plain, since the rich ones print local variables.
"""

import logging
import sys
from typing import TextIO

import structlog

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


def configure_logs(level: int = logging.INFO, stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    stamps: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("%H:%M:%S" if stream.isatty() else "iso"),
    ]
    rendering: list[structlog.typing.Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if stream.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    handler = logging.StreamHandler(stream)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=level, force=True)
    # Below this level websockets logs whole frames, tokens included.
    logging.getLogger("websockets").setLevel(logging.WARNING)
