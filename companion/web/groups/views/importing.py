"""Importing a sheet into a group: the upload, its questions and its preview."""

from contextlib import suppress
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.groups.commands.past import ImportSheet
from companion.record.sheets.files import too_large
from companion.record.sheets.findings import Ambiguity, Reading
from companion.record.sheets.reading import ROWS, laid_out, read_sheet
from companion.record.sheets.review import names_in, review
from companion.rules.limits import MOST_SHEET_BYTES
from companion.rules.names import isolated, visible
from companion.rules.refusal import Refusal
from companion.store import uploads
from companion.store.links import GROUP
from companion.web.common.current import access, groups
from companion.web.common.fields import Pick, form_of
from companion.web.common.group_routes import current_group, group_blueprint
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page, resend_key, seen
from companion.web.common.today import today
from companion.wording import say
from companion.wording.groups import past
from companion.wording.languages import _
from companion.wording.refusing import say_refusal

NEW = "new"
MOST_LISTED = 30  # Of each kind, in a preview.

bp = group_blueprint("importing")


def _books() -> dict[str, str]:
    return {game: say.game(game) for game in current_group().game_names}


@bp.route("/import", methods=["GET", "POST"])
@allow(GROUP)
def import_sheet() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        file, pasted = request.files.get("sheet"), request.form.get("cells", "")
        if bool(file) == bool(pasted.strip()):
            raise Refusal("one_sheet")
        data = file.read() if file else pasted.encode()
        name = visible(file.filename or "")[:80] if file else ""
        with suppress(Ambiguity):  # The preview asks it.
            if not any(each.tables for each in laid_out(data, {})):
                raise Refusal("no_table")
        key = uploads.keep(groups().engine, access(), name or _("Pasted cells"), data)
        return go("importing.preview", sheet=key)

    group = current_group()
    imports = [
        (batch, sum(each.id in group.past for each in batch.evenings))
        for batch in reversed(group.batches.values())
        if batch.source
    ]
    limit = MOST_SHEET_BYTES, say_refusal(too_large())
    return form_page(form_of({}), act, "groups/past/upload.html", limit=limit, imports=imports)


def _choices_form(reading: Reading, differs: bool) -> tuple[Any, dict[str, str]]:
    """A choice for each new name, by field. One that nearly matches has no default."""
    group, fields, written = current_group(), {}, {}
    for number, name in enumerate(names_in(reading, group)):
        if name.member:
            continue
        others = name.near or group.names.values()
        choices = [(NEW, _("A new member"))]
        choices += [(f"={other}", _("The same as %(name)s", name=other)) for other in others]
        if name.near:
            choices += [
                (
                    f"+{other}",
                    _(
                        "The same as %(name)s, spelt %(new)s from now on",
                        name=other,
                        new=name.written,
                    ),
                )
                for other in others
            ]
        look, default = ("list", None) if name.near else ("select", NEW)
        fields[f"who-{number}"] = Pick(isolated(name.written), choices, look, default=default)
        written[f"who-{number}"] = name.written
    if differs:
        ways = [
            ("replace", _("Replace them")),
            ("skip", _("Keep the group's")),
            ("both", _("Count both")),
        ]
        fields["differing"] = Pick(
            _("Evenings that the group has with other results"), ways, "list"
        )
    return form_of(fields), written


def _same_as(form: Any, written: dict[str, str]) -> dict[str, str]:
    same: dict[str, str] = {}
    for key, name in written.items():
        if form[key].data.startswith(("=", "+")):
            same[name] = same.get(form[key].data[1:], form[key].data[1:])
    return same


@bp.route("/import/preview", methods=["GET", "POST"])
@allow(GROUP)
def preview() -> ResponseReturnValue:
    # The answers so far are in the address, so that Back takes one back.
    answers = request.args.to_dict()
    upload = uploads.kept(groups().engine, access(), answers.get("sheet", ""))
    if not upload:
        return go(
            "importing.import_sheet", _("That preview is no longer kept. Choose the sheet again.")
        )
    source, data = upload
    values: dict[str, Any] = {"source": source, "words": past, "most": MOST_LISTED, "without": ROWS}
    try:
        laid = laid_out(data, answers)
        values["tables"] = {x.key: x for each in reversed(laid) for x in reversed(each.tables)}
        reading = read_sheet(laid, answers, today(), _books())
        rows = review(reading, current_group(), {})
    except Ambiguity as question:
        return page("groups/past/question.html", question=question, **values)
    except Refusal as refusal:
        return page("groups/past/question.html", 422, problem=say_refusal(refusal), **values)
    # Only once the names are settled can an evening turn out to be one that the group has.
    differs = any("other_results" in row.warnings for row in rows)
    form, written = _choices_form(reading, differs)
    if not differs and (same := _same_as(form, written)):
        with suppress(Refusal):
            rows = review(reading, current_group(), same)
            form = _choices_form(reading, any("other_results" in x.warnings for x in rows))[0]

    def act() -> ResponseReturnValue:
        respelt = [name for key, name in written.items() if form[key].data.startswith("+")]
        same, way = _same_as(form, written), form.data.get("differing")
        command = ImportSheet(reading.evenings, source, same, respelt, way)
        before, after, resent = groups().run(access(), resend_key(), command, seen())
        count = len(after.past) - len(before.past) + len(after.corrected) - len(before.corrected)
        notice = _("This has been entered already.") if resent else past.imported(count)
        return go("groups.show", notice)

    known = [name for name in reading.names if name not in written.values()]
    return form_page(
        form, act, "groups/past/preview.html", rows=rows, reading=reading, known=known, **values
    )
