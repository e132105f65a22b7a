"""A link as another phone is given it: its full address and its QR code."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.store.links import GROUP
from companion.web.common.responses import go
from companion.wording.languages import _


def _reachable_root() -> str | None:
    """This server's address as another phone can reach it, if there is one."""
    host = urlsplit(request.host_url).hostname or ""
    try:
        is_local = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        is_local = host == "localhost" or host.endswith(".localhost")
    if not is_local:
        return request.host_url.rstrip("/")
    # That address leads past the proxy, to where the app has no prefix.
    return None if request.script_root else current_app.config.get("LAN_URL")


def to_share(path: str) -> str:
    return (_reachable_root() or request.host_url.rstrip("/")) + path


def invitation(path: str) -> dict[str, object]:
    url = to_share(path)
    code = segno.make(url, error="m").svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr"
    )
    return {"url": url, "qr": Markup(code), "reachable": bool(_reachable_root())}


def new_link(role: str, token: str) -> ResponseReturnValue:
    notice = _("The old link no longer works. Share this one.")
    if role == GROUP:
        return go("groups.invite", notice, token=token)
    return go("sharing.invite", notice, token=token, role=role)
