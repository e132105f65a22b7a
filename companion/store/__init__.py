"""The database: append-only logs of events, the links to them, and which phone opened which."""
