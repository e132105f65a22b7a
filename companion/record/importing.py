"""A record as the events of a new session."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import chain, count
from typing import Annotated, Any

from pydantic import AwareDatetime, FailFast, ValidationError

from companion.evening.admission import admit_log
from companion.evening.events import (
    IN_PLAY,
    Challenged,
    ClaimJudged,
    Closed,
    Corrected,
    DealerChanged,
    Described,
    Description,
    Drafted,
    Entered,
    Event,
    LeadSold,
    Logged,
    Paid,
    Picked,
    Ruled,
    Started,
    Stored,
    new_id,
)
from companion.evening.fold import stamped
from companion.evening.state import Evening
from companion.record.describing import meta_of, readable, remarks_on, to_keep
from companion.record.exporting import TOO_LONG, as_written
from companion.record.reading import OURS, Record
from companion.record.shape import check_lengths
from companion.rules.accounts.ledger import Line
from companion.rules.cards import DECK, PASS, Card
from companion.rules.entries import Player, Round, RuleChange, with_players
from companion.rules.house import HouseRules
from companion.rules.limits import MOST_AT_TABLE, MOST_HISTORY, MOST_SERIES, SPARE_EVENTS
from companion.rules.referee.duties import DUTIES
from companion.rules.referee.infractions import Infraction
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import LISTS, Schedule
from companion.rules.table.seating import CHAIRS


class _Happened(Stored):
    at: AwareDatetime
    by: str | None = None
    event: Event


class _History(Stored):
    history: Annotated[list[_Happened], FailFast()]
    drafts: tuple[Drafted, ...] = ()
    settled: tuple[Paid, ...] = ()


@dataclass(frozen=True)
class Import:
    log: list[Logged[Event]]
    remarks: list[str]  # The codes of what could not be taken over as it was.


def events_from(record: Record, today: date | None = None) -> Import:
    """The record's own history if it leads to exactly its rounds, or else the rounds alone."""
    meta = {key: value for key, value in record.meta.items() if key != OURS}
    if found := _from_history(record):
        return _with_edits(*found, meta)
    remarks = {
        "history_differs": record.meta.get(OURS, TOO_LONG) != TOO_LONG,
        "history_too_long": record.meta.get(OURS) == TOO_LONG,
    }
    log = stamped(_from_rounds(record, meta, today or datetime.now(UTC).date()))
    return Import(log, [code for code, is_so in remarks.items() if is_so] + remarks_on(meta))


def _with_edits(log: list[Logged[Event]], evening: Evening, meta: dict[str, Any]) -> Import:
    """The import, with what was written into `meta` since the export laid over its history."""
    exported = meta_of(evening)
    edits = {k: value for k, value in meta.items() if k not in exported or exported[k] != value}
    kept = {k: v for k, v in evening.start.meta.items() if k in meta or k in Description._fields}
    start = evening.start.model_copy(update={"meta": kept | to_keep(edits)})
    log = [replace(log[0], event=start), *log[1:]]
    description = evening.description._replace(**readable(edits))
    if description != evening.description:
        log += stamped([Described(**description._asdict())], len(log))
    return Import(log, remarks_on(edits))


def _from_history(record: Record) -> tuple[list[Logged[Event]], Evening] | None:
    node = record.meta.get(OURS)
    history = node.get("history") if isinstance(node, dict) else None
    if not isinstance(node, dict) or not isinstance(history, list):
        return None
    if len(history) > MOST_HISTORY + SPARE_EVENTS:
        return None
    try:
        for happened in history:
            check_lengths(happened)
        check_lengths({**node, "history": None})
        ours = _History.model_validate(node)
        log: list[Logged[Event]] = [
            Logged(each.event, seq, each.at.astimezone(UTC), each.by)
            for seq, each in enumerate(ours.history, 1)
        ]
        # An Undo brings a draft back, so the drafts are set afresh to those of the file.
        log += stamped([Drafted(id=IN_PLAY, draft=None), *ours.drafts, *ours.settled], len(log))
        evening = admit_log(log)
    except (ValidationError, Refusal, OverflowError):
        return None
    stored = [
        (_rules_of(line), as_written(evening, line))
        for line in evening.lines.values()
        if not isinstance(line.entry, RuleChange)
    ]
    agrees = (
        (tuple(evening.names.values()), evening.first_rules, evening.closed)
        == (record.players, record.rules, record.closed)
        and stored == [(_rules_of(item.line), item.line.entry) for item in record.items]
        and all(1970 < each.at.year <= datetime.now(UTC).year + 1 for each in log)
        and all(_can_be_shown(evening, each) for each in log)
    )
    return (log, evening) if agrees else None


def _rules_of(line: Line) -> HouseRules | None:
    # A record changes the rules only with a round, so an adjustment may come under older ones.
    return line.before.rules if isinstance(line.entry, Round) else None


def _can_be_shown(evening: Evening, logged: Logged[Event]) -> bool:
    """Whether it names real players, cards and rules. The ledger sees only entries in force."""
    players: list[Player | None] = [logged.by]
    cards: list[Card | None] = []

    def noted(player: Player) -> Player:
        players.append(player)
        return player

    match event := logged.event:
        case Entered(entry=entry) | Corrected(entry=entry) | Challenged(version=Round() as entry):
            with_players(entry, noted)
            for trick in event.tricks if isinstance(event, Entered) else ():
                players.append(trick.winner)
                cards += trick.cards
            if isinstance(entry, Round):
                cards += [card for trick in entry.tricks or () for card in trick.cards]
                cards += [card for _, card in entry.plays or () if card != PASS]
                cards += chain(*(entry.unplayed or {}).values())
        case Ruled(infraction=Infraction() as infraction):
            if infraction.rule not in DUTIES:
                return False
            players.append(infraction.player)
            cards.append(infraction.proof)
        case Picked(round=round_) | LeadSold(round=round_):
            with_players(round_, noted)
        case DealerChanged():
            players.append(event.instead_of)
        case ClaimJudged():
            players += [event.leader, *event.hands]
            cards += chain(event.trick, *event.hands.values())
    return set(players) <= {None, *evening.ever_named} and set(cards) <= {None, *DECK}


def _from_rounds(record: Record, meta: dict[str, Any], today: date) -> list[Event]:
    ids = {name: f"p{number}" for number, name in enumerate(record.players, 1)}
    entries = [with_players(item.line.entry, ids.__getitem__) for item in record.items]
    rounds = [entry for entry in entries if isinstance(entry, Round)]
    seated = rounds[0].seats if rounds else tuple(ids.values())[:CHAIRS]
    people = tuple(dict.fromkeys([*seated, *ids.values()]))[:MOST_AT_TABLE]
    description = Description(today, "", "")._replace(**readable(meta))
    events: list[Event] = [
        Started(
            game=record.rules.game,
            players={player: name for name, player in ids.items()},
            rules=record.rules.spelt_out(),
            rulebook=record.rules.description,
            people=people,
            dealer=rounds[0].dealer if rounds else seated[-1],
            schedule=None if record.rules.book.has_bidding else _schedule_for(rounds, record.rules),
            title=description.title,
            date=description.date,
            meta=to_keep(meta),
        )
    ]
    if description.note:
        events.append(Described(**description._asdict()))
    laps = iter(_laps(rounds) if not record.rules.book.has_bidding else ())
    for item, entry in zip(record.items, entries, strict=True):
        lap = next(laps, 0) if isinstance(entry, Round) else 0
        if item.rule_change:
            events.append(Entered(id=new_id(), entry=item.rule_change))
        events.append(Entered(id=new_id(), entry=entry, lap=lap, meta=dict(item.meta)))
    return [*events, Closed()] if record.closed else events


def _laps(rounds: list[Round]) -> list[int]:
    """For each round, how often its seat has led its contract before."""
    led: defaultdict[tuple[str, int], Iterator[int]] = defaultdict(count)
    return [next(led[each.contract, each.seats.index(each.forehand)]) for each in rounds]


def _schedule_for(rounds: list[Round], rules: HouseRules) -> Schedule:
    """The usual schedule, made long enough for these rounds. A record has none of its own."""
    usual, laps = Schedule(), 1 + max(_laps(rounds), default=0)
    fits = all(round_.contract in usual.contracts(rules) for round_ in rounds)
    series = min(laps * len(rounds[0].seats), MOST_SERIES) if laps > 1 else None
    return Schedule(LISTS["eight" if fits else "full"], series=None if rules.book.limit else series)
