"""A group of sessions: its members, standings and tab."""
