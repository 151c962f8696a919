"""What the coming Chaos phase may do, found by playing it with the real rules."""

from quietus_core.assassins.forecast.threats.report import threats_of

__all__ = ["threats_of"]
