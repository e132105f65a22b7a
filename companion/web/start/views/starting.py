"""Starting one session from a group's roster."""

from flask.typing import ResponseReturnValue

from companion.groups.nights import active
from companion.store.links import GROUP
from companion.web.common.current import access
from companion.web.common.group_routes import current_group, group_blueprint
from companion.web.common.rights import allow
from companion.web.start.forms import roster_choices
from companion.web.start.start_page import start_page

bp = group_blueprint("starting")


@bp.route("/new", methods=["GET", "POST"])
@allow(GROUP)
def start() -> ResponseReturnValue:
    group = current_group()
    roster = [(group.names[member], shown) for member, shown in roster_choices(active(group))]
    return start_page(roster, access())
