"""The default bot, which knows cards only by their figures and compiled abilities."""
