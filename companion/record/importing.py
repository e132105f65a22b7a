"""A record as the events of a new session."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from typing import Annotated

from pydantic import AwareDatetime, FailFast, ValidationError

from companion.evening.events import (
    IN_PLAY,
    Challenged,
    ClaimJudged,
    Closed,
    Corrected,
    DealerChanged,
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
from companion.evening.fold import replay, stamped
from companion.evening.state import Evening
from companion.record.exporting import TOO_LONG, as_written
from companion.record.reading import OURS, Record
from companion.record.shape import check_lengths
from companion.rules.accounts.ledger import Line
from companion.rules.cards import DECK, PASS, Card
from companion.rules.entries import Player, Round, RuleChange, with_players
from companion.rules.house import HouseRules
from companion.rules.limits import LONGEST_NOTE, MOST_AT_TABLE, MOST_HISTORY, SPARE_EVENTS
from companion.rules.names import tidy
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


def events_from(record: Record) -> Import:
    """The record's own history if it leads to exactly its rounds, or else the rounds alone."""
    if log := _from_history(record):
        return Import(log, [])
    remarks = {
        "history_differs": record.meta.get(OURS, TOO_LONG) != TOO_LONG,
        "history_too_long": record.meta.get(OURS) == TOO_LONG,
        "title_shortened": len(_title(record)) > LONGEST_NOTE,
    }
    return Import(stamped(_from_rounds(record)), [code for code, is_so in remarks.items() if is_so])


def _title(record: Record) -> str:
    title = record.meta.get("title")
    return tidy(title) if isinstance(title, str) else ""


def _from_history(record: Record) -> list[Logged[Event]] | None:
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
        evening = replay(log)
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
    return log if agrees else None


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


def _from_rounds(record: Record) -> list[Event]:
    ids = {name: f"p{number}" for number, name in enumerate(record.players, 1)}
    entries = [with_players(item.line.entry, ids.__getitem__) for item in record.items]
    rounds = [entry for entry in entries if isinstance(entry, Round)]
    seated = rounds[0].seats if rounds else tuple(ids.values())[:CHAIRS]
    people = tuple(dict.fromkeys([*seated, *ids.values()]))[:MOST_AT_TABLE]
    title = _title(record)
    events: list[Event] = [
        Started(
            game=record.rules.game,
            players={player: name for name, player in ids.items()},
            rules=record.rules.spelt_out(),
            people=people,
            dealer=rounds[0].dealer if rounds else seated[-1],
            schedule=_schedule_for(rounds) if record.rules.in_points else None,
            title=title if len(title) <= LONGEST_NOTE else title[: LONGEST_NOTE - 1] + "…",
            meta={key: value for key, value in record.meta.items() if key != OURS},
        )
    ]
    for item, entry in zip(record.items, entries, strict=True):
        if item.rule_change:
            events.append(Entered(id=new_id(), entry=item.rule_change))
        events.append(Entered(id=new_id(), entry=entry, meta=dict(item.meta)))
    return [*events, Closed()] if record.closed else events


def _schedule_for(rounds: list[Round]) -> Schedule:
    usual = Schedule()
    fits = all(round_.contract in usual.contracts for round_ in rounds)
    return usual if fits else Schedule(LISTS["full"])
