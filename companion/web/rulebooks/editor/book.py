"""The form for a rulebook as a whole: its name, its note, its order and its length."""

from typing import Any

from companion.rules.contracts.counting import Counting
from companion.web.common.fields import Pick, Whole
from companion.web.rulebooks.editor.part import Node, Part, naming, put, switch, whole
from companion.wording.languages import _
from companion.wording.rules import clauses, house

USUAL_LIMIT = 100


class BookForm(Part):
    def fields(self) -> dict[str, Any]:
        limit = self.book.get("limit", {})
        contracts = self.base.with_rulebook(self.book).book.contracts.values()
        own = [each for each in contracts if isinstance(each, Counting) and not each.is_built_in]
        counts: dict[str, str] = {}
        for clause in (clause for each in own for clause in each.clauses):
            counts.setdefault(clause.key, clauses.label(clause))
        orders = [(key, _(text)) for key, text in house.ORDERS.items()]
        return {
            **naming(self.book, _("Name of the rulebook")),
            "order": Pick(_("Order"), orders, "select", default=self.book.get("order", "series")),
            "series": Whole(
                _("Series, if not one for each player"), 1, default=self.book.get("series")
            ),
            "limited": switch(_("Play to a limit"), limit),
            "points": Whole(
                _("The game is over above"),
                1,
                required=True,
                default=limit.get("points", USUAL_LIMIT),
            ),
            "exactly": whole(_("Points for landing on it exactly"), limit.get("exactly", 0)),
            "only": Pick(
                _("Near the limit, a player scores"),
                [("", _("Everything, as usual"))]
                + [(key, _("Only: %(what)s", what=label)) for key, label in counts.items()],
                "select",
                default=limit.get("only"),
            ),
            "from": whole(_("From a total of"), limit.get("from")),
        }

    def write(self, book: Node) -> None:
        self.write_naming(book)
        put(book, "order", self.read("order"), "series")
        put(book, "series", self.read("series"))
        self.field_at[("series",)] = "series"
        if not self.read("limited"):
            book.pop("limit", None)
            return
        limit = book.setdefault("limit", {})
        put(limit, "points", self.read("points"))
        put(limit, "exactly", self.read("exactly"), 0)
        only = self.read("only") or None
        put(limit, "from", self.read("from") if only else None)
        put(limit, "only", only)
        self.field_at["limit", "from"] = "from"
