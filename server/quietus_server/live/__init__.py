"""Tables in memory on this node: storing and sending changes, and unasked work."""
