"""Home: starting a session, opening a link and importing a record."""
