"""The browser client: the static files under `static`, which the server serves."""
