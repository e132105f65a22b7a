"""What each event does to a session. Scores are left to the ledger, which runs afterwards."""

from companion.evening.effects import table  # noqa: F401 - it registers its effects.
from companion.evening.effects.sheet import effect

__all__ = ["effect"]
