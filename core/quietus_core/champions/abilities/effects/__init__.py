"""The simple effects, each with the test of whether it would change something."""
