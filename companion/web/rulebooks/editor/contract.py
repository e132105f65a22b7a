"""The form for one contract of a rulebook, whether it is in the list already or new."""

from copy import deepcopy
from typing import Any

from companion.rules.cards import RANKS
from companion.rules.contracts.counting import Counting
from companion.rules.contracts.hungarian import CLOSING
from companion.rules.house import HouseRules
from companion.rules.limits import LONGEST_TITLE, MOST_COUNTS
from companion.rules.referee.duties import ALWAYS, BROKEN
from companion.rules.refusal import Refusal
from companion.rules.rulebook.reading import NUMBERED_TRICKS
from companion.web.common.fields import Pick, Text, Ticks
from companion.web.rulebooks.editor import keys
from companion.web.rulebooks.editor.part import Node, Part, naming, put, switch, whole
from companion.wording import N_, say
from companion.wording.languages import _
from companion.wording.rules import clauses, editing

_SHEDDING = {
    "card": (N_("Points for each card left"), 1),
    "out": (N_("Points for going out"), 0),
}
_POT = {"takes_pot": (N_("The first one out takes the kassza, if there is one"), False)}
# Each kind of play's options: the label, and the default, which also tells the kind of field.
_OPTIONS: dict[str, dict[str, tuple[str, Any]]] = {
    "runs": {**_SHEDDING, "wraps": (N_("The VII follows the Ace"), False), **_POT},
    "domino": {
        "start": (N_("The rows open with"), "any"),
        "layout": (N_("A row grows"), "ring"),
        **_SHEDDING,
        "pass": (N_("Points for each pass"), 1),
        "several": (N_("Several cards in one turn"), False),
        **_POT,
    },
    "exam": {"fail": (N_("Points for failing"), 8), "pass": (N_("Points for passing it"), 0)},
    "free": {"total": (N_("The points must add up to (optional)"), None)},
}


def _option(key: str, label: str, value: Any, default: Any) -> Any:
    if key == "start":
        ranks = [(rank, clauses.all_of_rank(rank)) for rank in RANKS]
        choices = [("any", _("The rank of the first card")), *ranks]
        return Pick(label, choices, "select", default=value)
    if key == "layout":
        choices = [("ring", _("Upward, in a ring")), ("both_ways", _("Both ways"))]
        return Pick(label, choices, default=value)
    return switch(label, value) if default is False else whole(label, value, default is not None)


def usual_place(book: Node) -> int:
    """Where a new contract goes: last, unless Lórum closes the list."""
    listed: list[Node] = book["contracts"]
    return len(listed) - (listed[-1]["key"] in CLOSING)


class ContractForm(Part):
    """`old` is one of the book's contracts, or only the `play` of a new one."""

    def __init__(self, old: Node, book: Node, base: HouseRules, seats: int, data: Any) -> None:
        self.old, self.key = old, old.get("key", "")
        self.others = [each for each in book["contracts"] if each["key"] != self.key]
        self.options = _OPTIONS.get(old.get("play", ""), {})
        super().__init__(book, base, seats, data)

    def fields(self) -> dict[str, Any]:
        place = self.book["contracts"].index(self.old) if self.key else usual_place(self.book)
        places = [_("First in the list")]
        places += [_("After: %(contract)s", contract=editing.title(x)) for x in self.others]
        choices = [(str(number), label) for number, label in enumerate(places)]
        return {
            **naming(self.old, _("Name of the contract")),
            "place": Pick(_("Place in the list"), choices, "select", default=place),
            **{
                key: _option(key, _(label), self.old.get(key, default), default)
                for key, (label, default) in self.options.items()
            },
        }

    def write(self, book: Node) -> None:
        node, place = deepcopy(self.old), int(self.read("place"))
        self.write_naming(node)
        self.write_play(node, place)
        if "play" in node and (not node.get("name") or self._is_automatic(node["name"], place)):
            node["name"] = self.plain_name(node, place)
        self.key = self.old.get("key") or keys.for_contract(node["name"], self.book)
        book["contracts"] = [*self.others[:place], {"key": self.key, **node}, *self.others[place:]]
        if node.get("name", "") != self.old.get("name"):
            title = editing.title(book["contracts"][place]).casefold()
            is_renamed = not self.old.get("key") or title != editing.title(self.old).casefold()
            if is_renamed and any(editing.title(x).casefold() == title for x in self.others):
                self.refuse("name", _("Another contract has this name. Give this one its own."))

    def _is_automatic(self, name: str, place: int) -> bool:
        """Whether the name was only ever what the contract counted, and so should follow that."""
        return name == self.old.get("name") and name == self.plain_name(self.old, place)

    def write_play(self, node: Node, place: int) -> None:
        for key, (_label, default) in self.options.items():
            value = self.read(key)
            put(node, key, bool(value) if default is False else value, default)

    def plain_name(self, node: Node, place: int) -> str:
        return _(editing.PLAYS[node["play"]][0])


def _cards(label: str, chosen: list[str] | None) -> Ticks:
    return Ticks(label, [], default=chosen)


def _number_or_word(text: str) -> int | str:
    return int(text) if text.isdigit() else text


class TricksForm(ContractForm):
    """It has a slot for every count that a contract may have, so the page never has to grow."""

    slots = range(MOST_COUNTS)

    def fields(self) -> dict[str, Any]:
        old = self.old
        ban, shares = old.get("no_lead", {}), old.get("all", {})
        ends = [(ALWAYS, _("The whole round")), (BROKEN, _("Until a card that counts has fallen"))]
        ends += [(str(n), _("Before trick %(number)s", number=n)) for n in NUMBERED_TRICKS[1:]]
        fields = {
            **super().fields(),
            "all": switch(_("Taking everything scores differently"), shares),
            "taker": whole(_("Points for the taker"), shares.get("taker", 0)),
            "others": whole(_("Points for each of the others"), shares.get("others", 8)),
            "must_beat": switch(_("Players must beat the trick if they can"), old.get("must_beat")),
            "first_trick": _cards(_("Cards kept out of the first trick"), old.get("first_trick")),
            "no_lead": _cards(_("Cards that may not be led"), ban.get("cards")),
            "until": Pick(_("The ban holds"), ends, "select", default=ban.get("until", ALWAYS)),
            "must_discard": _cards(
                _("Cards to throw when unable to follow suit"), old.get("must_discard")
            ),
        }
        for slot in self.slots:
            fields |= {f"{key}-{slot}": field for key, field in self._count_fields(slot).items()}
        return fields

    def _old_count(self, slot: int) -> Node:
        counts: list[Node] = self.old.get("counts", [])
        return counts[slot] if slot < len(counts) else {}

    def _count_fields(self, slot: int) -> dict[str, Any]:
        old = self._old_count(slot)
        kind = "trick" if "trick" in old else "cards" if old or not slot else ""
        kinds = [("cards", _("Cards")), ("trick", _("Tricks")), ("", _("Nothing"))]
        tricks = [("every", _("Every trick")), ("1", _("First trick"))]
        tricks += [(str(n), _("Trick %(number)s", number=n)) for n in NUMBERED_TRICKS[1:]]
        tricks += [("last", _("Last trick"))]
        label = _("What else counts") if slot else _("What counts")
        return {
            "kind": Pick(label, kinds, default=kind),
            "cards": _cards(_("Tap cards, or a whole suit or rank"), old.get("cards")),
            "trick": Pick(_("Which trick"), tricks, "select", default=old.get("trick", "every")),
            "points": whole(_("Points for each"), old.get("points", 1)),
            "double": switch(_("A round may double it"), old.get("may_double")),
            "name": Text(_("Its own name (optional)"), LONGEST_TITLE, default=old.get("name", "")),
        }

    def _write_cards(self, node: Node, key: str, name: str) -> None:
        if set(ticked := self.read(name)) != set(node.get(key, ())):
            put(node, key, ticked, [])

    def _count(self, slot: int) -> Node:
        count = deepcopy(self._old_count(slot))
        if self.read(f"kind-{slot}") == "cards":
            count.pop("trick", None)
            self._write_cards(count, "cards", f"cards-{slot}")
            if "cards" not in count:
                self.refuse(f"cards-{slot}", _("Tap at least one card that counts."))
        else:
            count.pop("cards", None)
            count["trick"] = _number_or_word(self.read(f"trick-{slot}"))
        count["points"] = self.read(f"points-{slot}")
        put(count, "may_double", bool(self.read(f"double-{slot}")), False)
        put(count, "name", self.read(f"name-{slot}"), "")
        return count

    def write_play(self, node: Node, place: int) -> None:
        used = [slot for slot in self.slots if self.read(f"kind-{slot}")]
        if not used:
            self.refuse("kind-0", _("Something must count: cards or tricks."))
        self.slot_of: dict[str, int] = {}
        taken = {each["key"] for each in self.old.get("counts", ())}
        node["counts"] = []
        for index, slot in enumerate(used):
            count = self._count(slot)
            key = count.get("key") or keys.for_count(count, {*taken, *self.slot_of}, self.book)
            node["counts"].append({"key": key, **count})
            self.slot_of[key] = slot
            self.field_at["contracts", place, "counts", index, "cards"] = f"cards-{slot}"
        shares = self.read("all") and {key: self.read(key) for key in ("taker", "others")}
        put(node, "all", shares or None)
        put(node, "must_beat", bool(self.read("must_beat")), False)
        for key in ("first_trick", "must_discard"):
            self._write_cards(node, key, key)
        ban = dict(node.get("no_lead", {}))
        self._write_cards(ban, "cards", "no_lead")
        ban["until"] = _number_or_word(self.read("until"))
        if "cards" not in ban and "no_lead" not in node and ban["until"] != ALWAYS:
            self.refuse("no_lead", _("Tap the cards that the ban is for."))
        put(node, "no_lead", ban if "cards" in ban else None)
        self.field_at["contracts", place, "all"] = "all"
        self.field_at["contracts", place, "no_lead", "until"] = "until"

    def field_for(self, cause: Refusal) -> str | None:
        slot = self.slot_of.get(cause.details.get("key", ""))
        if cause.code == "cards_taken_out" and slot is not None:
            return f"cards-{slot}"
        return super().field_for(cause)

    def plain_name(self, node: Node, place: int) -> str:
        """What it counts, so that “Kings” needs no typing."""
        trial = {**node, "key": "trial", "name": "trial"}
        listed = [*self.others[:place], trial]
        trial["key"] = keys.for_contract("trial", self.book)
        contract = self.rules_with({"contracts": listed}).book.contracts[trial["key"]]
        assert isinstance(contract, Counting)
        said = say.listed(each.name or clauses.counted(each) for each in contract.clauses)
        return said if len(said) <= LONGEST_TITLE else super().plain_name(node, place)
