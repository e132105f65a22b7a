"""Deleting a session or a group hides it. It can be brought back whole until it is erased."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from companion.evening.reports.outline import Outline
from companion.groups.commands.rulebooks import KeepRulebookOf
from companion.rules.limits import DAYS_UNTIL_ERASED
from companion.rules.refusal import Refusal
from companion.store import queries
from companion.store.engine import StoreUnavailable, transaction
from companion.store.erasing import erase_deleted
from companion.store.evenings import Evenings
from companion.store.groups import Groups, hand_over, name_of
from companion.store.links import (
    GROUP,
    MOST_LISTED,
    SCORE,
    Access,
    WrongLink,
    check_token,
    group_link_on,
    locked,
    locked_through,
)
from companion.store.queries import LogHead

KEPT = timedelta(days=DAYS_UNTIL_ERASED)
LOOK_EVERY = timedelta(hours=1)


class Listed(NamedTuple):
    token: str
    what: Outline | str  # A session, or a group's name.
    erased_on: datetime | None  # If it is deleted.


class Deleting:
    def __init__(self, evenings: Evenings, groups: Groups) -> None:
        self._engine, self._evenings, self._groups = evenings.engine, evenings, groups
        self._looked_at = datetime.min.replace(tzinfo=UTC)

    def may_remove(self, access: Access, phone: str) -> bool:
        """Whether this link can delete what it leads to, or bring it back.

        For a session in a group, the phone must have the group's link too.
        """
        with transaction(self._engine) as db:
            return _may_remove(db, access.role, access.group_id, phone)

    def delete(self, access: Access, phone: str = "") -> None:
        with transaction(self._engine, writes=True) as db:
            group = locked(db, access.group_id) if access.group_id else None
            log = locked_through(db, access)
            if not _may_remove(db, access.role, log.group_id, phone):
                raise Refusal("needs_group_link")
            if group:
                self._groups.carry_out(db, group, KeepRulebookOf(log.id))
            queries.set_deleted(db, log.id, datetime.now(UTC))

    def restore(self, token: str, phone: str = "") -> None:
        with transaction(self._engine, writes=True) as db:
            found = queries.find_link(db, check_token(token), phone)
            log = locked(db, found[0].id) if found else None
            if not (found and log) or (log.deleted_at and is_overdue(log.deleted_at)):
                raise WrongLink
            if not _may_remove(db, found[1], log.group_id, phone):
                raise Refusal("needs_group_link")
            queries.set_deleted(db, log.id, None)

    def deleted_on(self, phone: str) -> list[Listed]:
        """What this phone has opened, and can bring back."""
        with transaction(self._engine) as db:
            visited = queries.visited(db, phone, (SCORE, GROUP), MOST_LISTED, deleted=True)
            own = [x for x in visited if _may_remove(db, x[0].role, x[1].group_id, phone)]
            return self._listed(db, [(link.token, link.role, log) for link, log in own])

    def deleted_from(self, group: Access) -> list[Listed]:
        with transaction(self._engine) as db:
            found = queries.logs_in_group(db, group.log_id, SCORE)
            return self._listed(db, [(token, SCORE, log) for log, token in found if log.deleted_at])

    def everything(self) -> list[Listed]:
        """Every group and session, deleted or not, the newest first."""
        with transaction(self._engine) as db:
            return self._listed(db, [(x.token, x.role, log) for x, log in queries.every_log(db)])

    def _listed(self, db: Connection, found: list[tuple[str, str, LogHead]]) -> list[Listed]:
        sessions = [log for _token, role, log in found if role == SCORE]
        outlines = self._evenings.outlines.of(db, sessions)
        return [
            Listed(token, outlines.get(log.id) or name_of(db, log), at and at + KEPT)
            for token, _role, log in found
            if not ((at := log.deleted_at) and is_overdue(at))
        ]

    def erase(self, token: str) -> None:
        """Erase at once whatever one of its links leads to, even one that has been replaced."""
        with transaction(self._engine) as db:
            found, old = queries.find_link(db, token, ""), queries.replaced_link(db, token)
        if not (log_id := found[0].id if found else old and old.book_id):
            raise WrongLink
        self._erase(log_id, only_if_overdue=False)
        erase_deleted(self._engine)

    def erase_overdue(self) -> None:
        """Erase what was deleted long enough ago. It looks once an hour, however often asked."""
        now = datetime.now(UTC)
        if abs(now - self._looked_at) < LOOK_EVERY:
            return
        self._looked_at = now
        with suppress(StoreUnavailable, WrongLink):  # The next look will do it.
            with transaction(self._engine) as db:
                overdue = queries.deleted_before(db, now - KEPT)
            for log_id in overdue:
                self._erase(log_id, only_if_overdue=True)
            if overdue:
                erase_deleted(self._engine)

    def _erase(self, log_id: str, only_if_overdue: bool) -> None:
        with transaction(self._engine, writes=True) as db:
            log = locked(db, log_id)
            if only_if_overdue and not (log.deleted_at and is_overdue(log.deleted_at)):
                return
            queries.hold_group(db, log.id)
            sessions = [x for x, _ in queries.logs_in_group(db, log.id, SCORE) if not x.deleted_at]
            if sessions:
                group = self._groups.load(db, log)
                for own in sessions:
                    hand_over(db, own, group)
            queries.delete_log(db, log.id)
        self._evenings.cache.forget(log_id)
        self._evenings.outlines.forget(log_id)
        self._groups.forget(log_id)


def is_overdue(deleted_at: datetime) -> bool:
    return datetime.now(UTC) - deleted_at >= KEPT


def _may_remove(db: Connection, role: str, group_id: str | None, phone: str) -> bool:
    is_keeper = not group_id or bool(group_link_on(db, phone, group_id))
    return role == GROUP or (role == SCORE and is_keeper)
