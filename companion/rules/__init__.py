"""The rules of both games, in plain Python. Nothing here knows of the web or the database."""
