"""What Play's scripts are told with each page. `static/modules/types.js` describes it."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from companion.evening.events import Entered
from companion.evening.reports.offline import fingerprint_of
from companion.evening.state import Evening
from companion.rules.accounts.ledger import Standing
from companion.rules.accounts.settlement import POT
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.house import HouseRules
from companion.web.common import pictures
from companion.web.play.felt import points_moved
from companion.web.play.question_fields import fields_for
from companion.web.serving.assets import modules_fingerprint
from companion.wording import say
from companion.wording.evening import recorded
from companion.wording.languages import _, language
from companion.wording.rules import asking, contracts, house

Data = dict[str, Any]


def contracts_for(keys: Iterable[str], rules: HouseRules, seats: int) -> Data:
    return {key: _contract(key, rules, seats, language.get()) for key in keys}


@lru_cache(maxsize=512)
def _contract(key: str, rules: HouseRules, size: int, _language: str) -> Data:
    """Its questions and prices, which name nobody, and so serve every table."""
    seats = tuple(map(str, range(size)))
    context = RoundContext(Round(contract=key, forehand=seats[0], seats=seats), rules)
    contract, emblem = context.contract, pictures.emblem(context.contract)
    asks = fields_for(contract.questions(context), context, {}, False, "")
    questions = [each for ask in asks for each in ask.for_phone()]
    if contract.has_bidder:
        bidder = {"name": "bidder", "key": "bidder", "label": _("Bidder"), "picture": emblem}
        questions.insert(0, bidder | {"kind": "seat", "words": asking.bidder()})
    prices = asdict(contract.prices(context))
    for count in prices["counts"]:
        del count["reason"], count["tells_units"]
    return {
        "title": contracts.title(key),
        "hint": contracts.reminder(context),
        "emblem": emblem,
        "hasBidder": contract.has_bidder,
        "doubles": [(each, contracts.question(contract, each)) for each in contract.doublable()],
        "questions": questions,
        "prices": prices,
    }


def frame(round_: Round, choices: Iterable[str] = (), following: str = "") -> Data:
    """A round before its result."""
    return {
        "contract": round_.contract,
        "seats": round_.seats,
        "forehand": round_.forehand,
        "dealer": round_.dealer,
        "lead": round_.lead and asdict(round_.lead),
        "choices": list(choices),
        "next": following and contracts.title(following),
    }


def figures(standing: Standing) -> Data:
    chips = {**standing.balances, POT: standing.pot}
    seats = standing.seats
    return {"chips": chips, "points": standing.points, "rounds": standing.rounds, "seats": seats}


def row(evening: Evening, entry_id: str) -> Data:
    """A line of the sheet."""
    line, number = evening.lines[entry_id], evening.numbers.get(entry_id)
    round_ = line.entry if isinstance(line.entry, Round) else None
    return {
        "number": number,
        "contract": round_ and round_.contract,
        "title": contracts.title(round_.contract)
        if round_
        else recorded.entry_title(evening, entry_id),
        "change": line.change,
        "pot": line.after.pot,
    }


def mark_of(evening: Evening) -> str:
    """A text that stays the same while a phone need not fetch the coming rounds again."""
    return f"{fingerprint_of(evening)}.{language.get()}.{modules_fingerprint()}"


def rounds_planned(evening: Evening) -> int | None:
    """For the heading, while it is still to be reached."""
    planned = evening.rounds_planned
    return planned if planned and planned > evening.round_count else None


def table(evening: Evening) -> Data:
    """The people and their figures, with no round."""
    rules, rate = evening.rules, None if evening.points_only else evening.rate
    latest, stack = evening.log[-1].event, evening.stack
    return {
        "version": evening.version,
        "number": evening.round_count + 1,
        "planned": rounds_planned(evening),
        "agreed": evening.start.rounds,
        "mark": mark_of(evening),
        "isClosed": evening.closed,
        "playedAt": round(evening.scored_on.timestamp() * 1000),
        "people": {
            p: {"name": say.short(p), "initial": say.initial(p), "hue": say.hue(p)}
            for p in evening.names
        },
        "standing": figures(evening.final),
        "moved": {"chips": evening.moved, "points": points_moved(evening)},
        "follows": isinstance(latest, Entered) and latest.follows,
        "last": evening.last_round_id and row(evening, evening.last_round_id),
        "hasBidding": rules.book.has_bidding,
        "byPoints": rules.book.scores_points,
        "hasPot": rules.has_pot,
        "hasChips": not evening.points_only,
        "stacks": stack and {p: stack + evening.bought.get(p, 0) for p in evening.names},
        "rate": rate and {**asdict(rate), "chip": f"{rate.chip:f}"},
        "limit": evening.limit and {"points": evening.limit, "near": house.near_from(evening)},
        "round": None,
        "contracts": {},
        "known": {},
        "floors": {},
    }


def with_round(
    table: Data, context: RoundContext, choices: Iterable[str] = (), **more: Any
) -> Data:
    """The table with a round to be asked about. `more` goes into its frame."""
    round_, book, choices = context.round, context.rules.book, list(choices)
    keys = book.contracts if book.has_bidding else choices or [round_.contract]
    known = {"contract": round_.contract, "bidder": round_.bidder} if round_.bidder else {}
    shown = frame(round_, choices, more.pop("following", "")) | {"number": table["number"]}
    if book.has_bidding:
        shown["contract"] = next(iter(book.contracts))  # A bid is an answer.
    return table | {
        "round": shown | more,
        "contracts": contracts_for(keys, context.rules, len(round_.seats)),
        "known": known | ({"doubled": " ".join(round_.doubled)} if round_.doubled else {}),
    }
