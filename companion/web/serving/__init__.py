"""HTTP itself: the server, static files, headers and limits."""
