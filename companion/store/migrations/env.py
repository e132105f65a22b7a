"""Alembic's entry point. `companion.store.migrate` hands it a connection that holds the lock.

To write a migration, change the tables and, in a checkout, run
`alembic upgrade head && alembic revision --autogenerate --rev-id 0002 -m "What changes"`.
That works on a scratch database in the current folder: delete it afterwards.
"""

from alembic import context
from sqlalchemy import Connection, create_engine
from sqlmodel import SQLModel

import companion.store.tables  # noqa: F401 - fills the metadata.


def _run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=SQLModel.metadata,
        render_as_batch=True,
        transactional_ddl=True,
    )
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    _run(context.config.attributes["connection"])
else:
    with create_engine("sqlite:///scratch.sqlite3").begin() as scratch:
        _run(scratch)
