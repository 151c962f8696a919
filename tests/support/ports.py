"""Ports for programs that cannot pick their own."""

import socket


def reserved_port():
    """A socket and its port. Until it is closed, only a server that names the port can have it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder, holder.getsockname()[1]
