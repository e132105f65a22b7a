"""Static files under addresses that change with their content, and what installing needs."""

import re
from functools import cache
from hashlib import sha256
from pathlib import PurePath

from flask import Blueprint, Flask, Response, g, jsonify, request, send_from_directory
from flask_compress import Compress
from rjsmin import jsmin

from companion.settings import ASSETS
from companion.web.common.rights import ANYONE, allow
from companion.web.serving.addresses import url_for
from companion.web.serving.security import YEAR_SECONDS
from companion.wording.languages import _

STATIC = ASSETS / "static"
MODULES = "modules"
# Each is served as one file, joined in this order from the folder of its name.
BUNDLES = {
    "page.js": ("basics", "taps", "entered", "memory", "visits", "cards", "facing", "copying"),
    "base.css": ("colours", "frame", "controls"),
    "pages.css": ("menus", "start", "sheet", "table", "summary"),  # Play does without it.
    "screens.css": ("entry", "referee", "felt", "tray", "pads", "wide"),
}
# Not from `mimetypes`, which asks the system. Windows may call a script plain text, and then
# browsers refuse to run it. The licences have no suffix.
TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
_COMMENT = re.compile(r"^ *(?:/\*[\s\S]*?\*/\n)?", re.MULTILINE)
bp = Blueprint("assets", __name__)


@cache
def _bundle(name: str) -> bytes:
    folder, kind = name.split(".")
    parts = [(STATIC / folder / f"{part}.{kind}").read_text("utf-8") for part in BUNDLES[name]]
    text = "".join(parts)
    return str(jsmin(f'"use strict";{text}') if kind == "js" else _COMMENT.sub("", text)).encode()


@cache
def fingerprint(name: str) -> str:
    content = _bundle(name) if name in BUNDLES else (STATIC / name).read_bytes()
    # With its type, which a browser keeps for as long as the content.
    return sha256(TYPES[PurePath(name).suffix].encode() + content).hexdigest()[:8]


@cache
def _modules() -> tuple[str, dict[str, bytes]]:
    """The ES modules by name, and one fingerprint for all, since they import one another."""
    paths = sorted((STATIC / MODULES).rglob("*.js"))
    code = {
        path.relative_to(STATIC / MODULES).as_posix(): str(jsmin(path.read_text("utf-8"))).encode()
        for path in paths
    }
    return sha256(b"".join(code.values())).hexdigest()[:8], code


def modules_fingerprint() -> str:
    return _modules()[0]


@cache
def _imported(name: str) -> tuple[str, ...]:
    """A module, and all that it needs."""
    direct = re.findall(r'from ?"\./([\w.]+)"', _modules()[1][name].decode())
    return tuple(dict.fromkeys([name, *(each for x in direct for each in _imported(x))]))


def modules(name: str) -> list[str]:
    """Their addresses, for a page to fetch them all at once."""
    return [asset(f"{MODULES}/{each}") for each in _imported(name)]


def asset(name: str) -> str:
    """A static file's address, built once a request: a page names the deck dozens of times."""
    addresses: dict[str, str] = g.setdefault("assets", {})
    if name not in addresses:
        folder, _slash, module = name.partition("/")
        addresses[name] = (
            url_for("static", filename=f"{MODULES}/{_modules()[0]}/{module}")
            if folder == MODULES
            else url_for("static", filename=name, v=fingerprint(name))
        )
    return addresses[name]


@allow(ANYONE)
def _static(filename: str) -> Response:
    kind = TYPES.get(PurePath(filename).suffix, "text/plain")
    folder, *below = filename.split("/", 2)
    module = _modules()[1].get(below[-1]) if folder == MODULES and below else None
    if module is None and filename not in BUNDLES:
        return send_from_directory(STATIC, filename, mimetype=kind)
    headers = {"Cache-Control": f"public, max-age={YEAR_SECONDS}"}
    return Response(module or _bundle(filename), headers=headers, mimetype=kind)


@bp.get("/service-worker.js")
@allow(ANYONE)
def service_worker() -> Response:
    """Serve the worker from the root, since it controls only the paths below its own."""
    return Response((STATIC / "service-worker.js").read_bytes(), mimetype=TYPES[".js"])


@bp.get("/manifest.webmanifest")
@allow(ANYONE)
def manifest() -> Response:
    response = jsonify(
        name="Lórum Companion",
        short_name="Lórum",
        description=_("The scorekeeper for Slovak and Hungarian Lórum, played with real cards."),
        start_url=url_for("home.start"),
        display="standalone",
        background_color="#10231c",
        theme_color="#10231c",
        icons=[
            {"src": asset(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    )
    response.mimetype = "application/manifest+json"
    response.cache_control.max_age = 24 * 3600
    return response


def install(app: Flask) -> None:
    app.config.update(
        SEND_FILE_MAX_AGE_DEFAULT=YEAR_SECONDS,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_LEVEL=6,
    )
    Compress(app)
    app.register_blueprint(bp)
    app.view_functions["static"] = _static

    @app.after_request
    def buffer_static_file(response: Response) -> Response:
        # Flask-Compress won't gzip a stream, and over plain http browsers take nothing better.
        if request.endpoint == "static":
            response.direct_passthrough = False
            response.make_sequence()
            for needless in ("Content-Disposition", "Expires", "Last-Modified"):
                response.headers.remove(needless)
        return response
