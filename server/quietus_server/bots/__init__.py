"""The worker processes in which the server's bots think."""
