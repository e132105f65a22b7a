"""Whole translated sentences for what the rules and the log hold as data."""
