"""The card game's lobby."""
