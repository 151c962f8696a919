"""Connections: who may connect, what each may ask, and the one reply to each request."""
