"""Books, their events, links and visits."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "book",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("group_id", sa.String(), sa.ForeignKey("book.id"), index=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("head", sa.String(), nullable=False),
    )
    op.create_table(
        "event",
        sa.Column("book_id", sa.String(), sa.ForeignKey("book.id"), primary_key=True),
        sa.Column("seq", sa.Integer(), primary_key=True),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("player", sa.String()),
        sa.Column("body", sa.Text(), nullable=False),
        sa.UniqueConstraint("book_id", "key", name="uq_event_key"),
    )
    op.create_table(
        "link",
        sa.Column("token", sa.String(), primary_key=True),
        sa.Column("book_id", sa.String(), sa.ForeignKey("book.id"), nullable=False, index=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("revoked", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "visit",
        sa.Column("phone", sa.String(), primary_key=True),
        sa.Column("token", sa.String(), sa.ForeignKey("link.token"), primary_key=True, index=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("player", sa.String()),
    )
