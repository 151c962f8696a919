"""Puts a compiled card back into plain words, from its nodes alone, to say what it will do."""

from quietus_core.champions.text.rendering.faces import render

__all__ = ["render"]
