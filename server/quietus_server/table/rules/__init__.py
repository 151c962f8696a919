"""The table's own rules, one module for each kind of request. They fill in a `Draft`."""
