"""New kinds of event: undo, exact seatings, swaps, sold leads, replaced links and playing again.

No table changes. The revision keeps out older releases, which can't read those events.
"""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
