"""Deleting that can be undone, a phone's rulebooks, and bills in place of a netted tab.

No event is rewritten. Each group gets one more, by which `groups/upgrading.py` knows to carry its
seats and debts over.
"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_GROUPS = "id IN (SELECT book_id FROM link WHERE role = 'group')"


def upgrade() -> None:
    op.add_column("book", sa.Column("deleted_at", sa.DateTime(timezone=True)))
    op.create_index("ix_book_deleted_at", "book", ["deleted_at"])
    op.create_table(
        "written",
        sa.Column("phone", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.execute("DELETE FROM outline")
    now = sa.bindparam("now", datetime.now(UTC), type_=sa.DateTime(timezone=True))
    op.execute(f"UPDATE book SET version = version + 1, head = 'upgraded' WHERE {_GROUPS}")
    op.execute(
        sa.text(
            "INSERT INTO event (book_id, seq, key, at, body) "
            f"SELECT id, version, 'upgraded', :now, :body FROM book WHERE {_GROUPS}"
        ).bindparams(now, body='{"kind":"upgraded"}')
    )
