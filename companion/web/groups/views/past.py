"""A group's past evenings, and all its results as a file."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Repeated
from companion.groups.commands.past import (
    AddPastEvening,
    CorrectPastEvening,
    RemovePastEvening,
    TypedEvening,
    UndoImport,
    corrections_of,
)
from companion.groups.played import of_past
from companion.record.sheets.writing import results_csv
from companion.store.links import GROUP, READ
from companion.web.common.fields import form_of
from companion.web.common.group_routes import current_group, group_blueprint, group_done
from companion.web.common.responses import download, go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import ask_again, form_page
from companion.web.groups.past_form import NEWCOMERS, evening_form, evening_of
from companion.wording.groups import past
from companion.wording.languages import _

bp = group_blueprint("past")


def _gone() -> ResponseReturnValue:
    return go("groups.show", _("That evening has been removed."))


def _saved(evening: TypedEvening) -> str:
    warning = past.imbalance(evening.game, (result for _name, result in evening.results))
    return f"{_('The evening is saved.')} {warning}".strip()


@bp.route("/past/add", methods=["GET", "POST"])
@allow(GROUP)
def add() -> ResponseReturnValue:
    group = current_group()
    form = evening_form(group)

    def act() -> ResponseReturnValue:
        evening = evening_of(form, group)
        try:
            return group_done(AddPastEvening(evening), notice=_saved(evening))
        except Repeated:
            said = _("The group has an evening with this date and these results.")
            return ask_again(past.evening(evening), said)

    return form_page(
        form,
        act,
        "groups/past/evening_form.html",
        title=_("Add a past evening"),
        newcomers=NEWCOMERS,
    )


@bp.get("/past")
@allow(GROUP, READ)
def show() -> ResponseReturnValue:
    group = current_group()
    evening = group.past.get(request.args.get("evening", ""))
    if not evening:
        return _gone()
    results = of_past(group, evening).results
    warning = past.imbalance(evening.game, results.values())
    ranking = past.ranked(evening.game, results)
    title = past.day(evening.date)
    return page(
        "groups/past/evening.html", title=title, past=evening, ranking=ranking, warning=warning
    )


@bp.route("/past/correct", methods=["GET", "POST"])
@allow(GROUP)
def correct() -> ResponseReturnValue:
    group = current_group()
    old = group.past.get(request.args.get("evening", ""))
    if not old:
        return _gone()
    form = evening_form(group, old)

    def act() -> ResponseReturnValue:
        seen = request.form.get("corrections", type=int)
        command = CorrectPastEvening(old.id, evening_of(form, group), seen)
        return group_done(command, "past.show", _("The evening is saved."), evening=old.id)

    return form_page(
        form,
        act,
        "groups/past/evening_form.html",
        title=_("Correct a past evening"),
        newcomers=NEWCOMERS,
        corrections=corrections_of(group, old.id),
        back=url_for("past.show", evening=old.id),
    )


@bp.route("/past/remove", methods=["GET", "POST"])
@allow(GROUP)
def remove() -> ResponseReturnValue:
    evening = current_group().past.get(request.args.get("evening", ""))
    if not evening:
        return _gone()

    def act() -> ResponseReturnValue:
        return group_done(RemovePastEvening(evening.id), notice=_("That evening has been removed."))

    title = _("Remove this evening")
    intro = _("The results of %(date)s leave the standings.", date=past.day(evening.date))
    return form_page(form_of({}), act, title=title, intro=intro, submit=title, danger=True)


@bp.route("/past/undo-import", methods=["GET", "POST"])
@allow(GROUP)
def undo_import() -> ResponseReturnValue:
    batch, undone = request.args.get("batch", ""), _("The import is undone.")
    found = current_group().batches.get(batch)
    if not found:
        return go("importing.import_sheet", undone)

    def act() -> ResponseReturnValue:
        return group_done(UndoImport(batch), "importing.import_sheet", undone)

    title = _("Undo this import")
    intro = _(
        "Every evening that came from “%(name)s” is removed, also one that was corrected since.",
        name=found.source,
    )
    return form_page(form_of({}), act, title=title, intro=intro, submit=title, danger=True)


@bp.get("/results.csv")
@allow(GROUP, READ)
def results() -> ResponseReturnValue:
    return download(results_csv(current_group()), "text/csv", current_group().name, ".csv")
