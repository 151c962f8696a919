"""What a client may ask over HTTP and WebSocket, and the one reply to each request."""
