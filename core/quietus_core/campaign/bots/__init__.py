"""The bots that play the campaign."""
