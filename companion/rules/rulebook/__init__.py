"""A game as a value, and a table's own game read from its description."""
