"""Everything that can be done to a session, each named as a player would say it."""
