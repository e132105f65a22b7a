"""Serving the app with waitress, and telling people where to find it."""

import errno
import gc
import io
import logging
import os
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
import segno
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server

from companion.rules.limits import MOST_RECORD_BYTES
from companion.settings import Settings, SetupError
from companion.store.engine import CONNECTIONS
from companion.web.app import build_app

Address = IPv4Address | IPv6Address

MOST_BODY_BYTES = 4 * MOST_RECORD_BYTES  # Beyond it waitress hangs up, before the app can say why.
MOST_CONNECTIONS = 2_000
_POLL = re.compile(
    rb"GET /s/([\w-]{22,64})/version\?held=(\d{1,9}) HTTP/1\.[01]\r\n(?:[^\r\n]+\r\n)*\r\n"
)
_NO_NEWS = b"HTTP/1.1 204 No Content\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n"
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
        server = create_server(
            app,
            sockets=[listener],
            threads=CONNECTIONS,
            connection_limit=_connection_limit(),
            channel_timeout=30,  # A phone that has left frees its place.
            cleanup_interval=5,
            asyncore_use_poll=True,
            max_request_body_size=MOST_BODY_BYTES,
            clear_untrusted_proxy_headers=not settings.proxies,  # Else the app reads them.
        )
        server.channel_class = _with_quick_polls(app)  # type: ignore[union-attr]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Polls queue all the time.
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # End as on Ctrl+C.
        say(f"Lórum Companion is at {_url(_seen_from_here(address), port)}/ (Ctrl+C stops it)")
        say(_invitation(urls) if urls else "To play on phones, serve with --lan.")
        gc.freeze()  # Else each full collection walks every module, while all requests wait.
        gc.set_threshold(10_000)  # By default it would run several times in each request.
        server.run()


def _with_quick_polls(app: Flask) -> type[HTTPChannel]:
    """Nearly every request is a poll with no news. A thread and Flask would be most of its cost."""

    class Channel(HTTPChannel):
        def received(self, data: bytes) -> bool:
            is_idle = self.request is None and not self.requests
            if is_idle and (poll := _POLL.fullmatch(data)):
                latest = app.extensions["evenings"].versions.at_hand(poll[1].decode())
                if latest and latest <= int(poll[2]):
                    self.send(_NO_NEWS)
                    self.handle_close()  # As waitress does after any 204.
                    return True
            return super().received(data)

    return Channel


def _connection_limit() -> int:
    """A connection takes up to three open files, and many systems allow 256 or 1,024 unasked."""
    if sys.platform == "win32":
        return 400  # It has only select(), which takes 512 sockets.
    import resource

    spare = 100
    needed = spare + 3 * MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if 0 <= soft < files:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
        except (ValueError, OSError):
            files = soft
    return max(files - spare, spare) // 3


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
        return socket.create_server((str(address), port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise SetupError(f"{address} is not an address of this computer.") from None
        cause = os.strerror(error.errno) if error.errno else error
        raise SetupError(f"Cannot listen on {address}, port {port}: {cause}.") from None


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
