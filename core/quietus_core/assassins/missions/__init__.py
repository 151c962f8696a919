"""Missions: the shipped ones, generated ones, and a host's own file."""

from quietus_core.assassins.missions.catalogue import MISSION_OPTIONS, resolve

__all__ = ["MISSION_OPTIONS", "resolve"]
