"""Putting things right: corrections, voids, forgotten rounds, adjustments and house rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from flask.typing import ResponseReturnValue

from companion.evening.events import (
    Corrected,
    Entered,
    Event,
    Restored,
    RulesCorrected,
    Voided,
    new_id,
)
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.contracts.catalog import CONTRACTS
from companion.rules.entries import Adjustment, Round, RuleChange
from companion.rules.house import FIXED_AT_START, HouseRules
from companion.rules.limits import LARGEST_NUMBER
from companion.rules.refusal import Refusal
from companion.web.context import (
    check_unchanged,
    commit,
    current,
    form_page,
    go,
    round_in,
    session_blueprint,
    store,
)
from companion.web.forms.fields import Pick, Text, Whole, form_of
from companion.web.forms.rounds import RoundEditor, reframed
from companion.web.forms.setup import house_fields, house_rules
from companion.web.previews import previewed
from companion.wording import basics, history, house
from companion.wording.languages import _

bp = session_blueprint("mistakes")


def editor_for(base: Round, rules: HouseRules) -> tuple[RoundEditor, Any]:
    """The form for a whole round, and the one that moves it to another contract or seats."""
    offered = list(CONTRACTS[rules.game]) if rules.in_points else []
    frame, round_ = reframed(base, offered, list(current().names))
    return RoundEditor(RoundContext(round_, rules)), frame


@bp.route("/rounds/<entry>/correct", methods=["GET", "POST"])
def correct(entry: str) -> ResponseReturnValue:
    evening = current()
    editor, frame = editor_for(round_in(evening.slots[entry]), evening.standing_before(entry).rules)
    title = _("Correct: %(round)s", round=history.entry_title(evening, entry))

    def decide(evening: Evening) -> Sequence[Event]:
        check_unchanged(evening.slots[entry].changed_at)
        corrected = editor.round()
        if corrected == evening.slots[entry].entry:
            raise Refusal("no_change")
        return [Corrected(id=entry, entry=corrected)]

    def act() -> ResponseReturnValue:
        return previewed(decide, title, entry, editable=True)

    return form_page(editor.form, act, "sheet/editor.html", title=title, tally=editor, frame=frame)


@bp.route("/rounds/<entry>/insert", methods=["GET", "POST"])
def insert(entry: str) -> ResponseReturnValue:
    evening = current()
    follower = round_in(evening.slots[entry])
    due = evening.due_round() or follower
    base = Round(contract=due.contract, forehand=follower.forehand, seats=follower.seats)
    editor, frame = editor_for(base, evening.standing_before(entry).rules)
    title = _("Insert before: %(round)s", round=history.entry_title(evening, entry))

    def decide(evening: Evening) -> Sequence[Event]:
        # Another phone may have inserted the same forgotten round.
        index = evening.order.index(entry)
        check_unchanged(evening.slots[evening.order[index - 1]].entered_at if index else 0)
        return [Entered(id=new_id(), entry=editor.round(), before=entry)]

    def act() -> ResponseReturnValue:
        return previewed(decide, title, editable=True)

    return form_page(editor.form, act, "sheet/editor.html", title=title, tally=editor, frame=frame)


@bp.post("/rounds/<entry>/void")
def void(entry: str) -> ResponseReturnValue:
    title = _("Void: %(round)s", round=history.entry_title(current(), entry))
    return previewed(lambda evening: [Voided(id=entry)], title, entry)


@bp.post("/rounds/<entry>/restore")
def restore(entry: str) -> ResponseReturnValue:
    return previewed(lambda evening: [Restored(id=entry)], _("Restore"), entry)


@bp.route("/adjust", methods=["GET", "POST"])
def adjust() -> ResponseReturnValue:
    evening = current()
    in_points = evening.rules.in_points
    who = (evening.standing.seats if in_points else ()) or tuple(evening.names)
    fields = {p: Whole(basics.name(p), -LARGEST_NUMBER) for p in who}
    form: Any = form_of({**fields, "reason": Text(_("Reason"), required=True)})

    def act() -> ResponseReturnValue:
        amounts = {player: form[player].number for player in who if form[player].number}
        if not amounts:
            raise Refusal("no_change")
        store(Entered(id=new_id(), entry=Adjustment(amounts, form["reason"].data)))
        return go("play.screen")

    intro = (
        _("Penalty points to add, or to take away with a minus sign.")
        if in_points
        else _("Chips that each player gains, or loses with a minus sign. They must add up to 0.")
    )
    return form_page(form, act, title=_("Adjustment"), intro=intro)


def _overruled(evening: Evening, since: str, changed: Mapping[str, Any]) -> Iterator[Event]:
    """A rule holds from its round on, so later changes of the same rule must give way."""
    for entry_id in evening.order[evening.order.index(since) :]:
        slot = evening.slots[entry_id]
        if isinstance(slot.entry, RuleChange) and not slot.voided:
            kept = {key: value for key, value in slot.entry.rules.items() if key not in changed}
            if not kept:
                yield Voided(id=entry_id)
            elif kept != slot.entry.rules:
                yield Corrected(id=entry_id, entry=RuleChange(kept))


@bp.route("/house-rules", methods=["GET", "POST"])
def change_rules() -> ResponseReturnValue:
    evening = current()
    rounds = [
        (i, _("From round %(number)s on", number=n)) for i, n in reversed(evening.numbers.items())
    ]
    since = Pick(_("Applies"), [("", _("From the next round to be saved")), *rounds], "select")
    form = form_of({**house_fields(evening.rules, FIXED_AT_START), "since": since})
    title = _("Change stakes or house rules")

    def decide(evening: Evening) -> Sequence[Event]:
        check_unchanged(evening.rules_at)
        before = form["since"].data or None
        chosen = house_rules(form, evening.rules)
        changed = house.differing(chosen, evening.rules)
        if before and not changed:  # The rules of now are to start earlier.
            changed = house.differing(chosen, evening.standing_before(before).rules)
        if not changed:
            raise Refusal("no_change")
        entered = Entered(id=new_id(), entry=RuleChange(changed), before=before)
        return [entered, *(_overruled(evening, before, changed) if before else ())]

    def act() -> ResponseReturnValue:
        if form["since"].data:
            return previewed(decide, title, editable=True)
        commit(decide)
        return go("play.screen")

    return form_page(
        form, act, title=title, intro=_("Earlier rounds keep the rules that they had.")
    )


@bp.route("/first-rules", methods=["GET", "POST"])
def correct_rules() -> ResponseReturnValue:
    form = form_of(house_fields(current().first_rules))
    title = _("Correct the starting rules")

    def decide(evening: Evening) -> Sequence[Event]:
        check_unchanged(evening.rules_at)
        changed = house.differing(house_rules(form, evening.first_rules), evening.first_rules)
        if not changed:
            raise Refusal("no_change")
        return [RulesCorrected(rules=changed)]

    intro = _("For rules that were set wrongly at the start. Every round is settled again.")
    return form_page(
        form, lambda: previewed(decide, title, editable=True), title=title, intro=intro
    )
