"""Serving the app with uvicorn, and telling people where to find it."""

import asyncio
import errno
import gc
import io
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from threading import Thread
from time import sleep
from typing import Any

import ifaddr
import segno
import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.settings import SQLITE_FILE, Settings, SetupError
from companion.store.daily_backups import DailyBackups
from companion.store.engine import CONNECTIONS
from companion.web.app import build_app
from companion.web.serving.bodies import WholeBodies
from companion.web.serving.holding import Holding

Address = IPv4Address | IPv6Address

MOST_CONNECTIONS = 4_000
MOST_HEADER_BYTES = 256 * 1024
IDLE_SECONDS = 30  # The Caddyfile lets go sooner.
STOP_SECONDS = 5
HOUSEKEEPING_SECONDS = 60
_SHARED_TEMPLATES = (
    *("base.html", "common/ui.html", "common/scores.html"),
    *("money/debts.html", "groups/parts.html"),
)
# Containers, virtual machines and tunnels: a phone on the wifi can't reach those.
_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "veth", "virbr", "wg")
_VIRTUAL_WORDS = ("hyper-v", "vbox", "virtual", "vmnet", "vpn")


def run_server(
    settings: Settings, host: str | None, port: int, lan: bool, say: Callable[[str], None]
) -> None:
    address = _parse(host or ("0.0.0.0" if lan else "127.0.0.1"))
    reachable = _reachable_at(address)
    if lan and not reachable:
        raise SetupError(
            f"No phone can reach {host}. Leave out --host."
            if host
            else "This computer is on no network. Join a wifi or a phone's hotspot first."
        )
    with _listen(address, port) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        urls = [_url(each, port) for each in reachable]
        app = build_app(settings)
        app.extensions["evenings"].check_health()  # By this connection `restore` knows of us.
        if urls:
            app.config["LAN_URL"] = urls[0]
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # End as on Ctrl+C.
        say(f"Lórum Companion is at {_url(_seen_from_here(address), port)}/ (Ctrl+C stops it)")
        say(f"Its data folder is {settings.data}")
        say(_invitation(urls) if urls else "To play on phones, serve with --lan.")
        if lan and (latest := _latest_table(app)):  # Only then, as a service's output is a log.
            say(f"The latest table is at {urls[0]}{latest}")
        Thread(target=_keep_house, args=(app, settings), daemon=True).start()
        gc.freeze()  # Else each full collection walks every module, while all requests wait.
        gc.set_threshold(10_000)  # By default it would run several times in each request.
        asyncio.run(serve(app, listener))


def _latest_table(app: Flask) -> str | None:
    listed = app.extensions["deleting"].everything()
    sessions = (x for x in listed if not (isinstance(x.what, str) or x.erased_on))
    return next((f"/s/{each.token}" for each in sessions), None)


def _keep_house(app: Flask, settings: Settings) -> None:
    """Erase what is overdue and back SQLite up, also while nobody plays."""
    engine, path = app.extensions["evenings"].engine, settings.data / SQLITE_FILE
    backups = None if settings.database_url else DailyBackups(engine, path)
    while True:
        app.extensions["deleting"].erase_overdue()
        if backups:
            backups.back_up_if_due()
        sleep(HOUSEKEEPING_SECONDS)


async def serve(app: Flask, listener: socket.socket) -> None:
    for shared in _SHARED_TEMPLATES:
        app.jinja_env.get_template(shared)  # Compiled now, so that no phone waits.
    flask: Any = WSGIMiddleware(app, workers=CONNECTIONS)  # type: ignore[arg-type]
    holding = Holding(flask, app.extensions["evenings"].stamps)
    config = uvicorn.Config(
        WholeBodies(holding),
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # Its lines would hold links.
        proxy_headers=False,  # The app reads those, if it is told of a proxy.
        server_header=False,
        limit_concurrency=_connection_limit(),
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        h11_max_incomplete_event_size=MOST_HEADER_BYTES,
    )
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):  # Having stopped, uvicorn raises its signal again.
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    await asyncio.gather(server.serve([listener]), holding.watch(lambda: server.should_exit))


def _connection_limit() -> int:
    """Ask the system for an open file for each connection. Many allow 256 or 1,024 unasked."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    spare = 100
    needed = spare + MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if 0 <= soft < files:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
        except (ValueError, OSError):
            files = soft
    return max(files - spare, spare)


def _parse(host: str) -> Address:
    # Numbers only: looking a name up would ask the network.
    try:
        return ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise SetupError(f"--host needs an address such as 127.0.0.1, not {host!r}.") from None


def _listen(address: Address, port: int) -> socket.socket:
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    both = address.version == 6 and address.is_unspecified and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((str(address), port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise SetupError(f"{address} is not an address of this computer.") from None
        cause = os.strerror(error.errno) if error.errno else error
        raise SetupError(f"Cannot listen on {address}, port {port}: {cause}.") from None
    # Each connection inherits these: a phone that has vanished frees its place, and no answer lags.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _reachable_at(address: Address) -> list[Address]:
    """The addresses by which a phone may reach a server listening here, the likeliest first."""
    if not address.is_unspecified:
        return [] if address.is_loopback else [address]
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: _unlikeliness(*each))
    return [ip for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _unlikeliness(adapter: str, ip: IPv4Address) -> tuple[bool, ...]:
    virtual = adapter.startswith(_VIRTUAL) or any(word in adapter for word in _VIRTUAL_WORDS)
    return virtual, not ip.is_private, not str(ip).startswith("192.168.")


def _seen_from_here(address: Address) -> Address:
    if address.is_unspecified:
        return ip_address("127.0.0.1" if address.version == 4 else "::1")
    return address


def _url(address: Address, port: int) -> str:
    return f"http://{address}:{port}" if address.version == 4 else f"http://[{address}]:{port}"


def _invitation(urls: list[str]) -> str:
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(out=code, compact=True)
    others = f"If that doesn't open, try {' or '.join(urls[1:])}" if urls[1:] else ""
    return f"On a phone on the same wifi, scan this or open {urls[0]}\n{code.getvalue()}{others}"
