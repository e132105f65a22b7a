"""A round with no session, held whole by its address. The calculator and practice share it."""

from collections.abc import Iterable
from typing import Any, cast

from flask import request
from werkzeug.datastructures import MultiDict

from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import REGULAR
from companion.rules.entries import Round
from companion.rules.house import BUILT_IN_GAMES, HUNGARIAN, SLOVAK, Game, HouseRules
from companion.rules.limits import LARGEST_NUMBER, LONGEST_NAME
from companion.rules.names import check_new_name
from companion.rules.table.seating import CHAIRS
from companion.web.common.current import use_unstored
from companion.web.common.fields import Pick, Text, Whole, form_of, require
from companion.web.play.round_form import Unanswered
from companion.web.rulebooks.shelf import link_to
from companion.web.table.house_rules_form import house_fields, rules_for
from companion.wording import say
from companion.wording.languages import _
from companion.wording.rules import contracts


def setup_form(own: HouseRules | None, names: Iterable[str] = "ABCD") -> Any:
    book = (own or HouseRules(HUNGARIAN)).book
    use_unstored({}, own)
    titles = [(key, contracts.title(key)) for key in book.contracts]
    fields = {
        "as": Pick(_("Contract"), titles, "select", default=titles[0][0]),
        "people": Pick(_("People"), [("3", "3"), ("4", "4")], default=4),
        "pot": Whole(_("In the pot before the round"), default=0),
    }
    for number, name in enumerate(names, 1):
        label = _("Player %(number)s", number=number)
        fields[f"name-{number}"] = Text(label, LONGEST_NAME, default=name)
        if book.limit:
            fields[f"before-{number}"] = Whole(label, -LARGEST_NUMBER, default=0)
    if own:
        unused = own.spelt_out().keys() - own.bearing_on(book.contracts).keys()
        fields |= house_fields(own, unused)
    else:
        games = [(game, say.game(game)) for game in BUILT_IN_GAMES]
        fields["game"] = Pick(_("Game"), games, default=SLOVAK)
        for game in BUILT_IN_GAMES:
            fields |= house_fields(HouseRules(game))
    return form_of(fields, request.args)


def deal(setup: Any, own: HouseRules | None) -> RoundContext:
    require(setup)
    count = int(setup["people"].data)
    rules = rules_for(setup, own or HouseRules(cast(Game, setup["game"].data)), count)
    names: dict[str, str] = {}
    for number in range(1, count + 1):
        field = setup[f"name-{number}"]
        if not field.data:
            raise Unanswered(field.label.text)
        check_new_name(field.data, names.values())
        names[f"p{number}"] = field.data
    use_unstored(names, rules)
    contract = REGULAR if rules.book.has_bidding else setup["as"].data
    totals = {
        player: (rules.book.limit and setup[f"before-{number}"].number) or 0
        for number, player in enumerate(names, 1)
    }
    return RoundContext(Round(contract=contract, forehand="p1", seats=tuple(names)), rules, totals)


def answers(context: RoundContext) -> MultiDict[str, str]:
    """What was entered, but for answers that name a fourth player where there are three."""
    absent = {"p4"}.difference(context.seats)
    pairs = request.args.items(multi=True)
    return MultiDict([(name, value) for name, value in pairs if value not in absent])


def address_of(rules: HouseRules, people: int) -> dict[str, Any]:
    """The query from which `deal` gets these rules again."""
    game = {"book": link_to(rules)} if rules.rulebook else {"game": rules.game}
    differing = rules.differing(HouseRules(rules.game, rulebook=rules.rulebook))
    return {**game, **differing, **({"people": people} if people < CHAIRS else {})}
