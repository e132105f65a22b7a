"""Everything that can be done to a group."""
