"""Run by ihatemoney's own Python, with a data folder and a number of threads.

Its own entry point would listen on every address in debug mode.
"""

import os
import secrets
import socket
import sys
from pathlib import Path

import uvicorn
from a2wsgi import WSGIMiddleware
from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app
from sqlalchemy import Engine, event


@event.listens_for(Engine, "connect")
def write_as_lorum_does(connection, _record):
    """Its default journal is as durable, but syncs more often, which would flatter Lórum."""
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON"):
        connection.execute(f"PRAGMA {pragma}")


def main():
    data, threads = Path(sys.argv[1]), int(sys.argv[2])
    settings = {
        "SQLALCHEMY_DATABASE_URI": f"sqlite:///{data / 'ihatemoney.sqlite3'}",
        "SECRET_KEY": secrets.token_hex(),
        "SESSION_COOKIE_SECURE": False,
        "MAIL_SUPPRESS_SEND": True,
    }
    file = data / "ihatemoney.cfg"
    file.write_text("".join(f"{name} = {value!a}\n" for name, value in settings.items()))
    os.environ["IHATEMONEY_SETTINGS_FILE_PATH"] = str(file)
    CurrencyConverter.get_rates = lambda _: {"XXX": 1.0}  # It would call an outside service.
    app = WSGIMiddleware(create_app(), workers=threads)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    config = uvicorn.Config(app, http="h11", log_config=None, timeout_keep_alive=30)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
