"""Plays many games with no network, and sums them up."""
