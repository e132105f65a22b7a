"""ihatemoney, the nearest peer: installing it, serving it, and a project in it."""

import os
import subprocess
import venv
from contextlib import AbstractContextManager
from importlib.metadata import version
from pathlib import Path

from companion.store.engine import CONNECTIONS
from tools.benchmark.browser import Answer, Browser, WrongAnswer, hidden_fields
from tools.benchmark.games import PLAYERS
from tools.benchmark.servers import WORKSHOP, Server, serving

RELEASE = "7.2.1"
SERVER = ("uvicorn", "a2wsgi", "h11")


def _python() -> Path:
    folder = WORKSHOP / f"ihatemoney-{RELEASE}-uvicorn-{version('uvicorn')}"
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (folder / "ready").exists():
        venv.create(folder, clear=True, with_pip=True)
        pins = [f"ihatemoney=={RELEASE}", *(f"{name}=={version(name)}" for name in SERVER)]
        subprocess.run([python, "-m", "pip", "install", "-qq", *pins], check=True, timeout=600)
        (folder / "ready").touch()
    return python


def ihatemoney(data: Path) -> AbstractContextManager[Server]:
    data.mkdir()
    script = Path(__file__).with_name("serve_ihatemoney.py")
    return serving([_python(), "-I", script, data, str(CONNECTIONS)], data.with_suffix(".log"))


class Project:
    """Four members, who share every bill."""

    def __init__(self, port: int) -> None:
        self.browser, self.bills = Browser(port), 0
        self._token = hidden_fields(self.browser.get("/create").text)["csrf_token"]
        self._post(
            "/create",
            name="table",
            id="table",
            password="for the benchmark",
            contact_email="table@example.com",
            default_currency="XXX",
        )
        for name in PLAYERS.values():
            self._post("/table/members/add", name=name, weight=1)

    def _post(self, path: str, **fields: object) -> None:
        self.browser.post(path, {"csrf_token": self._token, **fields}).expect(302)

    def add_bill(self) -> None:
        self.bills += 1
        self._post(
            "/table/add",
            date="2026-03-06",
            what=f"Round {self.bills}.",
            payer=1 + self.bills % len(PLAYERS),
            amount=20,
            original_currency="XXX",
            payed_for=list(range(1, len(PLAYERS) + 1)),
            bill_type="Expense",
        )

    def show_list(self) -> Answer:
        return self.browser.get("/table/")

    def check(self, answer: Answer) -> None:
        if f"Round {self.bills}." not in answer.expect(200).text:
            raise WrongAnswer(f"Bill {self.bills} is not on the list")

    def fill_to(self, bills: int) -> None:
        while self.bills < bills:
            self.add_bill()
            if self.bills % 10 == 0:  # Else its notices pile up in the cookie.
                self.show_list()
        self.show_list()
