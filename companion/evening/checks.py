"""Refusals that more than one command or kind of event can earn."""

from companion.evening.events import IN_PLAY
from companion.evening.state import Evening
from companion.rules.accounts.money import Rate, check_amount
from companion.rules.cards import SEAT_COUNTS
from companion.rules.entries import Adjustment, Entry, Player, Round
from companion.rules.judge import check_seat_count
from companion.rules.limits import LONGEST_NOTE, MOST_AT_TABLE
from companion.rules.refusal import Refusal


def check_chips(evening: Evening) -> None:
    if evening.points_only:
        raise Refusal("points_only")


def check_open(evening: Evening) -> None:
    if evening.closed:
        raise Refusal("closed")


def check_no_taps(evening: Evening) -> None:
    draft = evening.drafts.get(IN_PLAY)
    if draft and draft.has_taps:
        raise Refusal("being_recorded")


def check_players(evening: Evening, *players: Player) -> None:
    for player in players:
        if player not in evening.names:
            raise Refusal("unknown_player", player=player[:60])


def check_people(people: tuple[Player, ...]) -> None:
    if len(set(people)) != len(people):
        raise Refusal("two_seats")
    if not min(SEAT_COUNTS) <= len(people) <= MOST_AT_TABLE:
        raise Refusal("head_count", least=min(SEAT_COUNTS), most=MOST_AT_TABLE)


def check_note(note: str) -> None:
    if len(note) > LONGEST_NOTE:
        raise Refusal("note_too_long", most=LONGEST_NOTE)


def check_rate(rate: Rate | None) -> None:
    if rate:
        check_amount(rate.chip)
        letters = rate.currency.isascii() and rate.currency.isalpha() and rate.currency.isupper()
        is_rounded = 0 <= rate.digits <= 4 and 1 <= rate.step <= 1000
        if not (letters and len(rate.currency) == 3 and is_rounded):
            raise Refusal("bad_currency")


def check_entry(evening: Evening, entry: Entry) -> None:
    """Refuse what the effects could not place. The ledger makes all the other checks."""
    if isinstance(entry, Adjustment):
        check_note(entry.reason)
    if isinstance(entry, Round):
        evening.first_rules.book.contract(entry.contract)
        check_seat_count(len(entry.seats))
        check_players(evening, *entry.seats)
        if len(set(entry.seats)) != len(entry.seats):
            raise Refusal("two_seats")
        evening.context(entry).seated(entry.forehand)
