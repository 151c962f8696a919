"""Builds a fortress from a seed. A seed gives the same one on every machine and Python."""

from quietus_core.assassins.missions.generator.fortress import generate

__all__ = ["generate"]
