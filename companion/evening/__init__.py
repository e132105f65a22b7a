"""A session as the fold of its events. It is an evening here, as Flask and SQL say session."""
