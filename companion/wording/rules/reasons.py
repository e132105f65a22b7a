"""Why chips and points moved: outcomes, reasons, infractions and verdicts."""

from collections import defaultdict
from collections.abc import Iterable

from companion.rules.accounts.ledger import Line
from companion.rules.accounts.payments import Payment, fewest_payments
from companion.rules.accounts.settlement import Reason, net_chips, net_points
from companion.rules.cards import suit
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.slovak import FULL_COUNT, OBER_COUNTS
from companion.rules.entries import Adjustment, Round, RuleChange
from companion.rules.house import HouseRules
from companion.rules.names import isolated
from companion.rules.referee.claims import BEATABLE, SURE, WITH_BEST_PLAY
from companion.rules.referee.duties import FOLLOW_SUIT, MUST_BEAT, MUST_PLAY
from companion.rules.referee.infractions import Infraction
from companion.wording import N_, say
from companion.wording.languages import _, ngettext
from companion.wording.people import name, short
from companion.wording.rules import clauses, contracts, house
from companion.wording.rules.deck import card_name

_FOUL = N_("Foul: %(names)s")
# By outcome: its headline, and the rule behind it where the contract's own doesn't say it.
OUTCOMES = {
    "sweep": (
        N_("%(names)s wins every trick"),
        N_(
            "Winning every trick unannounced earns %(sweep_stake)s from each opponent. Cards "
            "count nothing†, and the pot stays as it is."
        ),
    ),
    "all_points": (
        N_("%(names)s has all 20, pot rises to %(pot)s"),
        N_(
            "With all 20 but not every trick, that player pays %(full)s in, and the pot carries "
            "over†."
        ),
    ),
    "all_points_shared": (
        N_("%(names)s has all 20, the others share %(won)s"),
        N_(
            "With all 20 but not every trick, that player pays %(full)s in, and the others share "
            "the pot."
        ),
    ),
    "nobody_clean": (
        N_("Nobody is clean, pot rises to %(pot)s"),
        N_("When nobody is clean, everyone pays their count in, and the pot carries over."),
    ),
    "one_clean": (
        N_("%(names)s takes the pot of %(won)s"),
        N_(
            "When one player is clean, the others pay their count in, and that player takes the "
            "whole pot, earlier rounds included."
        ),
    ),
    "two_clean": (
        N_("%(names)s share the pot of %(won)s"),
        N_(
            "When two players are clean, the others pay their count in, and the two share the pot "
            "equally. A chip that doesn't divide stays in it†."
        ),
    ),
    "small_made": (N_("%(names)s makes the small, +%(paid)s"), ""),
    "small_failed": (N_("%(names)s fails the small, −%(paid)s"), ""),
    "big_made": (N_("%(names)s makes the big, +%(paid)s"), ""),
    "big_failed": (N_("%(names)s fails the big, −%(paid)s"), ""),
    "foul_regular": (
        _FOUL,
        N_(
            "For a foul in a regular round the offender alone pays %(full)s in, and the others "
            "share the pot†."
        ),
    ),
    "foul_bidder": (_FOUL, N_("A foul by the bidder fails the bid†.")),
    "foul_opponent": (
        _FOUL,
        N_("A foul by an opponent makes the bid, and the offender pays every opponent's share†."),
    ),
    "foul_points": (_FOUL, ""),
    "kassza_won": (N_("%(names)s is out first and takes the kassza of %(won)s"), ""),
}
PAYMENT_RULES = {
    "differences": N_(
        "After each round, every player pays every other the difference between their points†."
    ),
    "kassza": N_(
        "Every point costs a chip, paid into the kassza. Whoever goes out first in Lórum takes "
        "all of it, once that round is paid; after a foul it carries over†."
    ),
}
_REASONS = {
    "sweep_stake": N_("every trick, unannounced"),
    "bid_made": N_("the bid was made"),
    "bid_failed": N_("the bid failed"),
    "foul": N_("foul"),
    "foul_shares": N_("foul: every opponent's share"),
    "adjustment": N_("adjustment"),
    "closing": N_("share of the pot at the close"),
    "points_paid": N_("a chip for each point"),
    "points_refunded": N_("a chip back for each minus point"),
    "difference": N_("difference in points"),
    "lead_bought": N_("bought the lead"),
    "lead_sold": N_("sold the lead"),
    "take_all": N_("%(names)s took them all"),
    "first_trick": N_("the first trick"),
    "last_trick": N_("the last trick"),
    "nth_trick": N_("trick %(count)s"),
    "king": N_("the King of hearts"),
    "king_first": N_("the King of hearts, in the first trick"),
    "king_between": N_("the King of hearts, in a middle trick"),
    "king_last": N_("the King of hearts, in the last trick"),
    "king_announced": N_("the King of hearts, announced for the last trick"),
    "crossed": N_("took the total above %(count)s"),
    "went_out": N_("out first"),
    "exam_passed": N_("passed the exam"),
    "exam_failed": N_("failed the exam"),
    "as_entered": N_("as written down"),
    "on_the_limit": N_("a total of exactly %(count)s"),
    "left_1": N_("second out: %(cards)s × 1"),
    "left_2": N_("third out: %(cards)s × 2"),
    "left_3": N_("last out: %(cards)s × 3"),
}
_BROKEN = {
    FOLLOW_SUIT: N_("%(name)s did not follow suit in trick %(trick)s"),
    MUST_BEAT: N_("%(name)s could have beaten trick %(trick)s, and did not"),
    "first_trick_ober": N_("%(name)s played an Ober to the first trick"),
    "first_trick_heart": N_("%(name)s played a heart to the first trick"),
    "first_trick": N_("%(name)s played a banned card to the first trick"),
    "no_lead": N_("%(name)s led a banned card to trick %(trick)s"),
    "must_discard": N_("%(name)s kept a card that had to be thrown in trick %(trick)s"),
    MUST_PLAY: N_("%(name)s passed at play %(play)s, but could play"),
}
VERDICTS = {
    SURE: (N_("Sure"), N_("The bid is made, however anyone legally plays.")),
    WITH_BEST_PLAY: (
        N_("Made with best play"),
        N_("The bidder can make it against any defence, but could go wrong. This play would lose:"),
    ),
    BEATABLE: (
        N_("Beatable"),
        N_("The defence can break it, whatever the bidder does. Here is one way:"),
    ),
}


def _hearts(count: int) -> str:
    return ngettext("%(num)s heart", "%(num)s hearts", count)


def cards_left(count: int) -> str:
    return ngettext("%(num)s card left", "%(num)s cards left", count)


def reason(why: Reason) -> str:
    said = _reason(why)
    said = f"{isolated(why.name)}: {said}" if why.name else said
    return _("%(reason)s, doubled", reason=said) if why.doubled else said


def _reason(why: Reason) -> str:
    count = why.count
    match why.code:
        case "counted":
            cards = clauses.cards(why.cards)
            return cards if len(why.cards) == 1 else f"{count} × {cards}"
        case "captured":
            obers = [f"{card_name(card)} ({OBER_COUNTS[card]})" for card in why.cards]
            said = " + ".join([_hearts(count), *obers] if count else obers)
            return said if why.stake == 1 else f"({said}) × {why.stake}"
        case "pot_won":
            return _("takes it all") if count == 1 else _("one of %(num)s equal shares", num=count)
        case "hearts":
            return _hearts(count)
        case "obers":
            return ngettext("%(num)s Ober", "%(num)s Obers", count)
        case "tricks":
            return ngettext("%(num)s trick", "%(num)s tricks", count)
        case "passes":
            return ngettext("%(num)s pass", "%(num)s passes", count)
        case "left":
            return cards_left(count)
    return _(_REASONS[why.code], count=count, names=say.names(why.players), cards=cards_left(count))


def suits_of(why: Reason) -> list[str]:
    """The suits to draw beside a reason."""
    has_hearts = why.code.startswith("king") or (why.code in ("captured", "hearts") and why.count)
    suits = [suit(card) for card in why.cards]
    if why.code == "counted":
        return suits[:1] if len(set(suits)) == 1 else []
    return ["H"] * bool(has_hearts) + suits


def points_scored(line: Line) -> str:
    points = net_points(line.settlement.scores)
    scored = [
        f"{short(p)}\N{NO-BREAK SPACE}{say.number(points[p])}"
        for p in line.after.points
        if points[p]
    ]
    return _("Points: %(list)s", list=", ".join(scored) or "0")


def headline(line: Line, brief: bool = False) -> str:
    if isinstance(line.entry, RuleChange):
        return house.changes(line.entry.rules)
    if isinstance(line.entry, Adjustment):
        return _("Adjustment: %(reason)s", reason=line.entry.reason)
    outcome, transfers = line.settlement.outcome, line.settlement.transfers
    if outcome.code not in OUTCOMES:
        return points_scored(line)
    return _(
        OUTCOMES[outcome.code][0],
        names=say.listed(map(short if brief else name, outcome.players)),
        pot=line.after.pot,
        won=sum(each.chips for each in transfers if each.reason.code == "pot_won"),
        paid=sum(each.chips for each in transfers),
    )


def outcome_rule(code: str, rules: HouseRules) -> str:
    own = OUTCOMES.get(code, ("", ""))[1]
    return own and _(own, full=FULL_COUNT * rules.point_stake, **rules.spelt_out())


def rules_behind(line: Line) -> list[str]:
    rules, code = line.before.rules, line.settlement.outcome.code
    said = []
    if code == "foul_points" and isinstance(line.entry, Round):
        said.append(foul_rule(rules, [line.entry.contract]))
    elif own := outcome_rule(code, rules):
        said.append(own)
    elif isinstance(line.entry, Round):
        said += contracts.rules(line.entry.contract, rules)
    if isinstance(line.entry, Round):
        said += clauses.limit(rules.book)
    if rules.book.scores_points and not (isinstance(line.entry, RuleChange) or say.points_only()):
        said.append(payment_rule(rules))
    return said


def foul_rule(rules: HouseRules, keys: Iterable[str]) -> str:
    """What a foul costs in a points game, naming the contracts in which it costs more."""
    said = _(
        "For a foul the offender alone scores %(foul_points)s, unless the table agrees another "
        "number†. A sold lead still counts.",
        foul_points=rules.foul_points,
    )
    dearer = [
        f"{contracts.title(each.key)} ({each.foul_points(rules)})"
        for each in map(rules.book.contract, keys)
        if isinstance(each, PointsContract) and each.foul_points(rules) != rules.foul_points
    ]
    more = _("A foul costs more here: %(contracts)s†.", contracts=say.listed(dearer))
    return f"{said} {more}" if dearer else said


def payment_rule(rules: HouseRules) -> str:
    if rules.has_pot and "lorum" not in rules.book.contracts:
        return _("Every point costs a chip, paid into the kassza.")
    return _(PAYMENT_RULES[rules.settlement])


def handing(payments: Iterable[Payment]) -> str:
    """Who hands whom how many chips, in as few words as will fit a line or two."""
    if say.points_only():
        return ""
    by_payee: defaultdict[str, list[str]] = defaultdict(list)
    for payer, payee, chips in payments:
        by_payee[payee].append(f"{short(payer)}\N{NO-BREAK SPACE}{chips}")
    return " · ".join(
        f"{', '.join(payers)}\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}{short(payee)}"
        for payee, payers in by_payee.items()
    )


def handed_over(line: Line) -> str:
    transfers = line.settlement.transfers
    if not line.before.rules.has_pot:  # Six differences net down to three payments at most.
        return handing(fewest_payments(net_chips(transfers)))
    return handing(Payment(each.payer, each.payee, each.chips) for each in transfers)


def cost(line: Line) -> str:
    """What a settlement would do to each player."""
    if line.before.rules.book.scores_points:
        return points_scored(line)
    return ", ".join(
        f"{short(p)}\N{NO-BREAK SPACE}{say.signed(n)}" for p, n in line.change.items() if n
    )


def infraction_title(infraction: Infraction) -> str:
    message = _BROKEN.get(infraction.rule, _FOUL)
    who = short(infraction.player)
    return _(message, name=who, names=who, trick=infraction.trick, play=infraction.play)
