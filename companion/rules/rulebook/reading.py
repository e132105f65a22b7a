"""A table's own rulebook, from its description. docs/rulebooks.md has the format."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from companion.rules.accounts.prices import Limit, Override
from companion.rules.cards import RANKS
from companion.rules.contracts import slovak
from companion.rules.contracts.clauses import LAST, Cards, Clause, EveryTrick, OneTrick
from companion.rules.contracts.counting import Counting
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.shedding import Domino, Runs
from companion.rules.contracts.written import Exam, Free
from companion.rules.limits import MOST_CONTRACTS, MOST_COUNTS, MOST_SERIES
from companion.rules.play.dominoes import Layout
from companion.rules.referee import duties
from companion.rules.refusal import Refusal
from companion.rules.rulebook.book import Order, Rulebook
from companion.rules.rulebook.fields import Fields

NUMBERED_TRICKS = range(1, 9)
_COMMON = ("key", "name", "note", "meta")
_SHEDDING = ("card", "out", "takes_pot")


def read_rulebook(
    node: object, built_in: Mapping[str, PointsContract]
) -> tuple[Rulebook, dict[str, Any]]:
    """The book, and its description without stray spaces or capitals."""
    book = Fields(node)
    book.allow("name", "note", "meta", "contracts", "limit", "order", "series")
    name, note = book.text("name"), book.text("note")
    contracts: dict[str, PointsContract] = {}
    described = book.objects("contracts", MOST_CONTRACTS)
    for fields in described:
        contract = _contract(fields, built_in, contracts)
        contracts[contract.key] = contract
    if all(isinstance(each, Exam) for each in contracts.values()):
        described[0].refuse(Refusal("nothing_to_pick"), "play")
    limit = _limit(book.object("limit"), contracts) if "limit" in book else None
    order = book.one_of("order", get_args(Order), "series")
    series = book.number("series", least=1) if "series" in book else None
    if (series or 0) > MOST_SERIES:
        book.refuse(Refusal("series_count", most=MOST_SERIES), "series")
    book.keep_meta()
    rewards = [each.contract for each in described if each.has_negative]
    rewards += ["limit"] if limit and limit.exactly < 0 else []
    against = next(iter(rewards), None)
    return Rulebook(
        contracts,
        limit=limit,
        name=name,
        note=note,
        order=order,
        series=series,
        against_kassza=against,
    ), book.tidied


def _contract(
    fields: Fields, built_in: Mapping[str, PointsContract], earlier: Mapping[str, PointsContract]
) -> PointsContract:
    fields.contract = str(fields.node.get("key", fields.path[-1] + 1))[:60]  # type: ignore[operator]
    if fields.node.keys() <= set(_COMMON) and fields.contract.strip().lower() in built_in:
        key = fields.one_of("key", built_in)
        if key in earlier:
            fields.refuse(Refusal("key_twice", key=key), "key")
        contract = replace(built_in[key], name=fields.text("name"))
    else:
        key = fields.key("key", earlier)
        if key in built_in or key in slovak.KEYS:
            fields.refuse(Refusal("key_is_built_in", key=key), "key")
        if fields.node.keys() == {"key"}:
            fields.refuse(Refusal("not_built_in", key=key), "key")
        name = fields.text("name", required=True)
        own = _PLAYS[fields.one_of("play", _PLAYS)](fields)
        contract = replace(own, key=key, name=name, is_built_in=False)
    contract = replace(contract, note=fields.text("note"))
    fields.keep_meta()
    return contract


def _tricks(fields: Fields) -> Counting:
    steps = ("must_beat", "first_trick", "no_lead", "must_discard")
    fields.allow(*_COMMON, "play", "counts", "all", *steps)
    clauses: dict[str, Clause] = {}
    for count in fields.objects("counts", MOST_COUNTS):
        clause = _clause(count, clauses)
        clauses[clause.key] = clause
        fields.has_negative |= count.has_negative
    cards = {card for each in clauses.values() if isinstance(each, Cards) for card in each.cards}
    take_all = None
    if "all" in fields:
        shares = fields.object("all")
        shares.allow("taker", "others")
        take_all = Override(shares.points("taker"), shares.points("others"))
        fields.has_negative |= shares.has_negative
        tricks = {each.trick for each in clauses.values() if isinstance(each, OneTrick)}
        every = any(isinstance(each, EveryTrick) for each in clauses.values())
        if len(cards) + len(tricks) == 1 and not every:
            fields.refuse(Refusal("all_of_one"), "all")
    return Counting(
        key="",
        clauses=tuple(clauses.values()),
        duties=_duties(fields, counts_cards=bool(cards)),
        take_all=take_all,
    )


def _clause(count: Fields, earlier: Mapping[str, Clause]) -> Clause:
    count.allow(*_COMMON, "points", "cards", "trick", "may_double")
    common: dict[str, Any] = {"key": count.key("key", earlier), "name": count.text("name")}
    if ("cards" in count) == ("trick" in count):
        count.refuse(Refusal("cards_or_trick", key=common["key"]), "cards")
    what = count.cards("cards") if "cards" in count else None
    trick: Any = None if what else count.one_of("trick", ("every", LAST, *NUMBERED_TRICKS))
    common |= {"points": count.points("points"), "may_double": count.switch("may_double")}
    count.text("note")
    count.keep_meta()
    if what:
        return Cards(cards=what, **common)
    return EveryTrick(**common) if trick == "every" else OneTrick(trick=trick, **common)


def _duties(fields: Fields, counts_cards: bool) -> tuple[duties.Duty, ...]:
    steps = [duties.Duty()]
    if fields.switch("must_beat"):
        steps.append(duties.MustBeat())
    if "first_trick" in fields:
        steps.append(duties.NotInFirstTrick(cards=fields.cards("first_trick")))
    if "no_lead" in fields:
        ban = fields.object("no_lead")
        ban.allow("cards", "until")
        cards = ban.cards("cards")
        until = ban.one_of("until", (duties.BROKEN, duties.ALWAYS, *NUMBERED_TRICKS[1:]))
        if until == duties.BROKEN and not counts_cards:
            ban.refuse(Refusal("nothing_to_break"), "until")
        steps.append(duties.NoLead(cards=cards, until=until))
    if "must_discard" in fields:
        steps.append(duties.MustDiscard(cards=fields.cards("must_discard")))
    return tuple(steps)


def _shedding(fields: Fields) -> dict[str, Any]:
    points = {"card": fields.points("card", 1), "out": fields.points("out", 0)}
    return {"key": "", **points, "takes_pot": fields.switch("takes_pot")}


def _runs(fields: Fields) -> Runs:
    fields.allow(*_COMMON, "play", *_SHEDDING, "wraps")
    return Runs(wraps=fields.switch("wraps"), **_shedding(fields))


def _domino(fields: Fields) -> Domino:
    fields.allow(*_COMMON, "play", *_SHEDDING, "start", "layout", "several", "pass")
    start = fields.one_of("start", ("any", *RANKS), "any")
    layout = Layout(
        start=None if start == "any" else start,
        both_ways=fields.one_of("layout", ("ring", "both_ways"), "ring") == "both_ways",
        several=fields.switch("several"),
    )
    return Domino(layout=layout, passing=fields.points("pass", 1), **_shedding(fields))


def _exam(fields: Fields) -> Exam:
    fields.allow(*_COMMON, "play", "fail", "pass")
    return Exam(key="", failed=fields.points("fail", 8), passed=fields.points("pass", 0))


def _free(fields: Fields) -> Free:
    fields.allow(*_COMMON, "play", "total")
    fields.has_negative = True  # Whatever is entered may be.
    return Free(key="", total=fields.number("total") if "total" in fields else None)


_PLAYS: Mapping[str, Callable[[Fields], PointsContract]] = {
    "tricks": _tricks,
    "runs": _runs,
    "domino": _domino,
    "exam": _exam,
    "free": _free,
}


def _limit(fields: Fields, contracts: Mapping[str, PointsContract]) -> Limit:
    fields.allow("points", "exactly", "from", "only")
    limit = Limit(fields.number("points", least=1), fields.points("exactly", 0))
    if "from" not in fields and "only" not in fields:
        return limit
    since, only = fields.number("from"), fields.key("only")
    if since > limit.points:
        fields.refuse(Refusal("from_above_limit", most=limit.points), "from")
    own = [
        each for each in contracts.values() if isinstance(each, Counting) and not each.is_built_in
    ]
    if not any(clause.key == only for each in own for clause in each.clauses):
        fields.refuse(Refusal("only_names_nothing", key=only), "only")
    return replace(limit, since=since, only=only)
