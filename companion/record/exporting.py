"""A stored session as a record."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from companion.evening.event_json import as_json
from companion.evening.events import Drafted, Event, Logged, Paid, PayNoteSet
from companion.evening.state import Evening
from companion.record.describing import meta_of
from companion.record.reading import FORMAT, OURS
from companion.record.shape import check_size
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.ledger import Line
from companion.rules.context import RoundContext
from companion.rules.entries import (
    Adjustment,
    Entry,
    Player,
    Round,
    RuleChange,
    with_players,
    with_trick_numbered,
)
from companion.rules.judge import with_all_hands
from companion.rules.names import tidy
from companion.rules.refusal import Refusal

TOO_LONG = {"history": "left out, as the file would be too large to import"}
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


def write_record(
    evening: Evening,
    accounts: Mapping[Player, PayTo] | None = None,
    settled: Sequence[Paid] = (),
) -> str:
    """The record, one round or event to a line.

    It holds only the `accounts` in force, by default the session's own. A group's tab has
    `settled` some of its bills.
    """
    log = with_accounts(evening.log, evening.pay_notes if accounts is None else accounts)
    history = [
        {"at": each.at.isoformat(), "by": each.by, "event": as_json(each.event)} for each in log
    ]
    drafts = [as_json(Drafted(id=i, draft=draft)) for i, draft in evening.drafts.items()]
    meta = meta_of(evening)
    record = {
        "format": FORMAT,
        "game": evening.game,
        "players": list(evening.names.values()),
        **({"rulebook": book} if (book := evening.first_rules.description) else {}),
        "rules": evening.first_rules.spelt_out(),
        "rounds": _rounds(evening),
        "closed": evening.closed,
    }
    ours = {"history": history, "drafts": drafts}
    ours |= {"settled": [as_json(each) for each in settled]} if settled else {}
    text = _laid_out(record | {"meta": meta | {OURS: ours}})
    try:
        check_size(text.encode() + b"\n")
    except Refusal:  # A file that can't be imported is no backup. Import tells what is missing.
        bare = record | {"meta": meta | {OURS: TOO_LONG}}
        text = json.dumps(bare, ensure_ascii=False, separators=(",", ":"))
    return text + "\n"


def with_accounts(
    log: Iterable[Logged[Event]], accounts: Mapping[Player, PayTo]
) -> Iterator[Logged[Event]]:
    """The log with every other account blanked, and with nothing that tells of a phone."""
    for logged in log:
        if isinstance(told := logged.event, PayNoteSet):
            pay_to = PayTo(told.note, told.iban, told.holder, told.shown)
            kept = pay_to if pay_to == accounts.get(told.player) else PayTo()
            logged = replace(logged, event=told.model_copy(update=kept.details()))
        yield logged


def _laid_out(node: Any, indent: str = "") -> str:
    inner = indent + "  "
    if isinstance(node, dict) and (not indent or OURS in node or "history" in node):
        pairs = (f"{_laid_out(key)}: {_laid_out(value, inner)}" for key, value in node.items())
        return "{\n" + ",\n".join(inner + pair for pair in pairs) + f"\n{indent}}}"
    if isinstance(node, list) and node and isinstance(node[0], dict):
        rows = (inner + json.dumps(item, ensure_ascii=False) for item in node)
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    return json.dumps(node, ensure_ascii=False)


def as_written(evening: Evening, line: Line) -> Entry:
    """The line's entry as the reader finds it in the record."""
    entry = line.entry
    if isinstance(entry, Adjustment):
        entry = replace(entry, reason=tidy(entry.reason))
    elif isinstance(entry, Round) and entry.claim:
        entry = with_all_hands(RoundContext(entry, line.before.rules))
    elif isinstance(entry, Round):
        entry = with_trick_numbered(entry)
    return with_players(entry, evening.names.__getitem__)


def _rounds(evening: Evening) -> list[dict[str, Any]]:
    rounds = []
    pending: dict[str, Any] = {}
    for entry_id, line in evening.lines.items():
        if isinstance(line.entry, RuleChange):
            pending |= line.entry.rules
            continue
        node = _ENTRY.dump_python(as_written(evening, line), mode="json", exclude_defaults=True)
        if isinstance(line.entry, Round):
            if line.entry.seats == line.before.seats:
                del node["seats"]
            if pending:
                node["rules"], pending = pending, {}
        if meta := evening.slots[entry_id].meta:
            node["meta"] = meta
        rounds.append(node)
    return rounds
