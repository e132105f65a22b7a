"""Changing a session's date of play, title and note."""

from typing import Any

from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Stale
from companion.evening.commands.describing import Describe
from companion.evening.events import Description
from companion.rules.limits import LONGEST_TITLE
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Date, Text, form_of
from companion.web.common.links import session_blueprint
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, seen
from companion.wording.languages import _

bp = session_blueprint("describing")


@bp.route("/about", methods=["GET", "POST"])
@allow(SCORE)
def edit() -> ResponseReturnValue:
    shown = current().description
    fields = {
        "date": Date(_("Date of play"), required=True),
        "title": Text(_("Title"), max(LONGEST_TITLE, len(shown.title))),  # A record's may be long.
        "note": Text(_("Note")),
    }
    form: Any = form_of(fields, **shown._asdict())

    def act() -> ResponseReturnValue:
        typed = Description(form["date"].value, form["title"].data, form["note"].data)
        command = Describe(typed, seen().version)
        try:
            return done(command, "seating.menu")
        except Stale:  # The form comes back as of now, so it must hold the other phone's edits.
            form.process(data=command.merged(current())._asdict())
            raise

    return form_page(form, act, "table/about.html", title=_("Date, title and note"))
