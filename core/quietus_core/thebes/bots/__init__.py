"""The bots, and the search that the guide also takes its advice from."""
