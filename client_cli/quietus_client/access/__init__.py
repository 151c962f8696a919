"""How this machine gets to a table: its profiles, links, and the private server."""
