"""The app factory."""

from io import BytesIO
from typing import IO

from flask import Blueprint, Flask, Request, request
from werkzeug.utils import find_modules, import_string

from companion.rules.limits import LONGEST_RULEBOOK, MOST_RECORD_BYTES, MOST_SHEET_BYTES
from companion.settings import ASSETS, Settings
from companion.store.deleting import Deleting
from companion.store.evenings import Evenings
from companion.store.groups import Groups
from companion.web import templating
from companion.web.common import current, errors, i18n, rights
from companion.web.common.responses import htmx
from companion.web.serving import assets, prefix, security

MOST_FORM_BYTES = 64 * 1024
MOST_UPLOAD_BYTES = {"home.upload": MOST_RECORD_BYTES, "importing.import_sheet": MOST_SHEET_BYTES}
# These are sent a rulebook that is too long for an address.
_WITH_A_BOOK = (
    "home.new",
    "anew.start",
    "starting.start",
    "editor.edit",
    "rulebooks.show",
    "rulebooks.download",
    "group_rulebooks.keep",
    "group_editor.edit",
    "session_editor.edit",
)
MOST_UPLOAD_BYTES |= dict.fromkeys(_WITH_A_BOOK, 4 * LONGEST_RULEBOOK)


class _Request(Request):
    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        """Keep an upload in memory, where a full disk can't cut it off."""
        return BytesIO()


def _blueprints() -> list[Blueprint]:
    """Every blueprint in a `views` package."""
    views = [name for name in find_modules("companion.web", recursive=True) if ".views." in name]
    found = (each for name in views for each in vars(import_string(name)).values())
    return list(dict.fromkeys(each for each in found if isinstance(each, Blueprint)))


def stores_on(evenings: Evenings) -> dict[str, object]:
    groups = Groups(evenings)
    return {"evenings": evenings, "groups": groups, "deleting": Deleting(evenings, groups)}


def build_app(settings: Settings) -> Flask:
    app = Flask("companion", template_folder=ASSETS / "templates", static_folder=assets.STATIC)
    app.request_class = _Request
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_environment = templating.FlatEnvironment
    evenings = Evenings(settings.database(), settings.data)
    app.extensions.update(stores_on(evenings))
    app.before_request(lambda: current.deleting().erase_overdue())

    # Before the CSRF check, which reads the form.
    @app.before_request
    def limit_size() -> None:
        upload = MOST_UPLOAD_BYTES.get(request.endpoint or "", 0)
        request.max_content_length = request.max_form_memory_size = MOST_FORM_BYTES + upload

    current.install(app)
    i18n.install(app)
    security.install(app, settings)
    rights.install(app)
    assets.install(app)
    errors.install(app)
    templating.install(app)
    app.add_template_global(prefix.here)
    htmx.init_app(app)
    for blueprint in _blueprints():
        app.register_blueprint(blueprint)
    return app
