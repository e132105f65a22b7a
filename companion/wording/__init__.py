"""Whole translated sentences for what the rules and the log hold as data."""


def N_(message: str) -> str:
    """Mark a string for translation without translating it yet."""
    return message
