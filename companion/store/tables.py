"""The tables. A change here needs a migration in `migrations/versions`.

So does a new kind of event, if only an empty one: that is how an older release knows to keep off.
"""

from datetime import datetime

from sqlalchemy import Text, UniqueConstraint
from sqlmodel import Field, SQLModel


class LogRow(SQLModel, table=True):
    """The log of one session or one group. SQL knows it as a book."""

    __tablename__ = "book"

    id: str = Field(primary_key=True)  # Random, so that a cache never mistakes a new one for old.
    group_id: str | None = Field(default=None, foreign_key="book.id", index=True)
    version: int  # The `seq` of its last event,
    head: str  # and what tells that event from any other with the same `seq`.
    deleted_at: datetime | None = Field(default=None, index=True)  # It is erased 30 days later.


class EventRow(SQLModel, table=True):
    __tablename__ = "event"
    __table_args__ = (UniqueConstraint("book_id", "key", name="uq_event_key"),)

    book_id: str = Field(foreign_key="book.id", primary_key=True)
    seq: int = Field(primary_key=True)
    key: str  # The same when a form is sent again.
    at: datetime
    player: str | None = None  # Whose phone.
    body: str = Field(sa_type=Text)


class Link(SQLModel, table=True):
    token: str = Field(primary_key=True)
    book_id: str = Field(foreign_key="book.id", index=True)
    role: str
    revoked: bool = False


class Visit(SQLModel, table=True):
    """A phone has opened a link."""

    phone: str = Field(primary_key=True)
    token: str = Field(foreign_key="link.token", primary_key=True, index=True)
    at: datetime
    player: str | None = None  # Who the phone says that it belongs to.


class OutlineRow(SQLModel, table=True):
    """What a closed session comes to, so that a group opens without folding each."""

    __tablename__ = "outline"

    book_id: str = Field(foreign_key="book.id", primary_key=True)
    head: str  # The log's, when this was written.
    body: str = Field(sa_type=Text)


class Upload(SQLModel, table=True):
    """A sheet that is being previewed."""

    id: str = Field(primary_key=True)
    book_id: str = Field(foreign_key="book.id")
    at: datetime
    name: str
    body: bytes


class Written(SQLModel, table=True):
    """A rulebook that a phone has written."""

    phone: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    at: datetime
    body: str = Field(sa_type=Text)
