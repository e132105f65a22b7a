"""From who came to a sitting's sessions. A draw is stored nowhere: its address holds it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from flask import abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Stale
from companion.evening.events import Started, new_id
from companion.groups.commands.night import StartNight
from companion.groups.nights import as_on_roster, nights
from companion.groups.table_draw import Tables, fingerprint_of
from companion.rules.house import rules_of
from companion.rules.limits import MOST_AT_NIGHT
from companion.store.links import id_from
from companion.web.common import who
from companion.web.common.current import access, groups
from companion.web.common.group_routes import current_group
from companion.web.common.responses import address_of, go, page, sent
from companion.web.groups.night_form import who_came
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.start.terms import DRAWN_FOR
from companion.wording.languages import _

MOST_TURNED_DOWN = 20


@dataclass(frozen=True)
class Plan:
    """A sitting before its draw."""

    form: Any
    draw: Callable[[list[str], list[str]], Tables]  # For these names, and none of those draws.
    start: Callable[[Sequence[str]], Started]
    title: str
    sittings: int
    number: int = 1
    tournament: str = ""

    def command(self, drawn: Tables) -> StartNight:
        """Its id is the draw's, or a later sitting's own, so all phones start the same one."""
        night = id_from(access().log_id, sent().get("draw"))
        night = id_from(self.tournament, "sitting", self.number) if self.tournament else night
        sitting = _("Sitting %(number)s", number=self.number) * (
            max(self.sittings, self.number) > 1
        )
        starts = {}
        for number, names in enumerate(drawn, 1):
            parts = self.title, sitting, _("Table %(number)s", number=number)
            own = {"title": " · ".join(filter(None, parts)), "in_tournament": True}
            starts[id_from(night, number)] = self.start(names).model_copy(update=own)
        known = (
            len(nights(current_group())) if self.tournament else sent().get("known", 0, type=int)
        )
        as_well = "again" in request.form or bool(self.tournament)
        return StartNight(night, starts, known, as_well, self.title, self.sittings, self.tournament)

    def act(self) -> ResponseReturnValue:
        if "swap" in request.form:
            return _shown(self.form, _swapped(_drawn()))
        if request.method != "POST" or request.form.keys() & {"confirm", "again"}:
            return self.show_or_start(_drawn())
        turned_down = sent().getlist("shown")[-MOST_TURNED_DOWN:]
        drawn = self.draw(who_came(self.form, current_group()), turned_down)
        self.start(min(drawn, key=len))  # A fault in the rules is told on their own form.
        return self.show_or_start(drawn) if "at-once" in request.form else _shown(self.form, drawn)

    def show_or_start(self, drawn: Tables) -> ResponseReturnValue:
        group, command = current_group(), self.command(drawn)
        board = {"id": self.tournament or command.night}
        if any(night.night == command.night for night in nights(group)):
            return go("board.board", _("These tables have been started."), **board)
        if request.method == "POST":
            spend(SESSIONS, len(drawn))
            try:
                groups().start_night(access(), command)
                return go("board.board" if self.tournament else "board.codes", None, **board)
            except Stale:
                group = groups().open(access().token, phone_id())[1]
        return page(
            "groups/draw.html",
            409 if request.method == "POST" else 200,
            drawn=drawn,
            first=next(iter(command.tables.values())),
            rules=rules_of(*next((x.game, x.rules, x.rulebook) for x in command.tables.values())),
            rival=command.rival(group),
            known=len(nights(group)),
        )


def _shown(form: Any, drawn: Tables) -> ResponseReturnValue:
    group, kept = current_group(), (who.PREFIX, DRAWN_FOR)
    fields = [x for x in sent().items(multi=True) if x[0] in form or x[0].startswith(kept)]
    ids = {name: member for member, name in group.names.items()}  # In case one is renamed.
    shown = *sent().getlist("shown")[-MOST_TURNED_DOWN:], fingerprint_of(drawn)
    fields += [("draw", new_id()), ("known", str(len(nights(group))))]
    fields += [("shown", each) for each in shown]
    fields += [(f"table-{n}", ids.get(x, x)) for n, table in enumerate(drawn) for x in table]
    return redirect(address_of(fields), 303)


def _drawn() -> Tables:
    tables = filter(None, (sent().getlist(f"table-{n}") for n in range(MOST_AT_NIGHT)))
    return [as_on_roster(current_group(), names) for names in tables] or abort(400)


def _swapped(drawn: Tables) -> Tables:
    one, other = (request.form.get(key, "") for key in ("one", "other"))
    both = {one: other, other: one} if {one, other} <= {x for each in drawn for x in each} else {}
    return [[both.get(name, name) for name in table] for table in drawn]
