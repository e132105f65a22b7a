"""Outlines, uploads, and new kinds of event: members with ids, past evenings and dates of play.

No event is rewritten. A member's id comes from their first name, which is all that older ones hold.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "outline",
        sa.Column("book_id", sa.String(), sa.ForeignKey("book.id"), primary_key=True),
        sa.Column("head", sa.String(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_table(
        "upload",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("book_id", sa.String(), sa.ForeignKey("book.id"), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
    )
