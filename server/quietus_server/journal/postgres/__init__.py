"""The journal in PostgreSQL, which is all that the nodes of a cluster share."""
