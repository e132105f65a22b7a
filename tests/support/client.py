"""A phone without JavaScript: it reads a page's forms, hidden fields and all, and sends them."""

import re
from functools import cached_property
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from werkzeug.datastructures import MultiDict

NAMES = ("Anna", "Béla", "Cyril", "Dóra", "Emil", "Fero", "Gita", "Hana")
on_both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
sqlite_only = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
_VOID = {"input", "meta", "link", "br", "img"}


class Node:
    def __init__(self, tag, attrs, document):
        self.tag, self.attrs, self.children = tag, attrs, []
        document.append(self)
        # Its descendants are this stretch of the document's elements.
        self.document, self.first, self.last = document, len(document), len(document)

    def walk(self):
        return self.document[self.first : self.last]

    def all(self, selector):
        """By `tag`, `.class` or `#id`, with spaces for what lies within."""
        first, _, rest = selector.partition(" ")
        assert re.fullmatch(r"[.#]?[\w-]+", first), f"{first} would never match."
        found = [node for node in self.walk() if node._is(first)]
        return [inner for node in found for inner in node.all(rest)] if rest else found

    def _is(self, simple):
        if simple[0] == ".":
            return simple[1:] in self.attrs.get("class", "").split()
        return self.attrs.get("id") == simple[1:] if simple[0] == "#" else self.tag == simple

    @property
    def text(self):
        """A card on show reads as its code."""
        if self._is(".card") and self.attrs.get("role") == "img":
            return self.all("use")[0].attrs["href"].partition("#")[2]
        parts = (each if isinstance(each, str) else each.text for each in self.children)
        return " ".join(" ".join(parts).split())


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.document = []
        self.open = [Node("", {}, self.document)]
        self.open[0].last = None

    def handle_starttag(self, tag, attrs):
        node = Node(tag, {name: value or "" for name, value in attrs}, self.document)
        self.open[-1].children.append(node)
        if tag not in _VOID:
            self.open.append(node)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            node = self.open.pop()
            assert node.tag == tag, f"</{tag}> closes <{node.tag}>"
            if tag == "dialog":  # Only a script can open it.
                del self.document[node.first - 1 :]
                self.open[-1].children.remove(node)
            node.last = len(self.document)

    def handle_data(self, data):
        self.open[-1].children.append(data)


class Form:
    """A form as one of its buttons would send it. Sending it again is a resend."""

    def __init__(self, page, node, button):
        self.client, self.method = page.client, node.attrs.get("method", "get").upper()
        self.url = urljoin(page.url, button.attrs.get("formaction", node.attrs.get("action", "")))
        self.values, self.choices = MultiDict(), {}
        for field in node.walk():
            if field.tag == "textarea" and "name" in field.attrs:
                field.attrs["value"] = "".join(field.children)
            if field.tag in ("input", "select", "textarea") and "disabled" not in field.attrs:
                self._read(field, field.attrs["name"])
        if "name" in button.attrs:
            self.values.add(button.attrs["name"], button.attrs["value"])

    def _read(self, field, name):
        choices, value = self.choices.setdefault(name, []), field.attrs.get("value", "")
        if field.tag == "select":
            options = [option.attrs for option in field.all("option")]
            choices += [option["value"] for option in options]
            self.values.add(
                name, next((o for o in options if "selected" in o), options[0])["value"]
            )
        elif field.attrs.get("type") in ("radio", "checkbox"):
            choices.append(value)
            if "checked" in field.attrs:
                self.values.add(name, value)
        else:
            self.values.add(name, value)

    def fill(self, fields=(), **more):
        given = dict(fields, **more)
        # These fields show only under "Other".
        for choice, shown in (("stake", {"chip_value"}), ("length", {"series", "limit"})):
            if choice in self.choices and shown & given.keys():
                given.setdefault(choice, "other")
        for name, value in given.items():
            assert name in self.choices, f"no field {name!r} among {list(self.choices)}"
            self.values.setlist(name, value if isinstance(value, list) else [value])
        return self

    def redrawn(self, label):
        """The same form, once it has been shown the options of what is chosen in it."""
        self.values["edit"] = "1"
        return self.send().form(label)

    def send(self, **options):
        if self.method == "GET":
            query = urlencode(list(self.values.items(multi=True)))
            return self.client.get(f"{urlsplit(self.url).path}?{query}", **options)
        return self.client.open("POST", self.url, data=self.values.copy(), **options)


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.path, self.url = response.request.path, response.request.full_path.rstrip("?")

    @cached_property
    def root(self):
        parser = _Parser()
        parser.feed(self.response.text)
        parser.close()
        return parser.open[0]

    @property
    def text(self):
        return self.root.text

    def texts(self, selector):
        return [node.text for node in self.root.all(selector)]

    @property
    def heading(self):
        return self.texts("h1")[0]

    @property
    def leader(self):
        """Whose seat on the felt says that they lead."""
        (seat,) = (
            seat for seat in self.root.all(".tile") if seat.all("i")[0].text.endswith("leads")
        )
        return seat.all(".who")[0].text

    @property
    def turn(self):
        return f"{self.heading} · {self.leader} leads"

    @property
    def said(self):
        """The refusal or the notice on show."""
        return " ".join(node.text for node in self.root.all(".message") if "role" in node.attrs)

    def links(self):
        hrefs = (node.attrs.get("href") for node in self.root.all("a"))
        return [urljoin(self.url, href).partition("#")[0] for href in hrefs if href]

    def follow(self, label):
        """A link, also one that a group keeps under Settings."""
        found = [node for node in self.root.all("a") if label in node.text]
        if not found and f"{self.path}/settings" in self.links():
            return self.follow("Settings").follow(label)
        assert found, f"no link {label!r} on {self.url}: {self.text}"
        return self.client.get(urljoin(self.url, found[0].attrs["href"]))

    def buttons(self):
        within = {button: form for form in self.root.all("form") for button in form.all("button")}
        for button in self.root.all("button"):
            owner = button.attrs.get("form")
            form = self.root.all(f"#{owner}")[0] if owner else within.get(button)
            if form and button.attrs.get("type") != "button" and "disabled" not in button.attrs:
                yield form, button

    def form(self, label="Save"):
        """By the start of its button's label, or by the button's `name=value`."""
        for form, button in self.buttons():
            pair = f"{button.attrs.get('name')}={button.attrs.get('value')}"
            if label == pair or button.text.startswith(label):
                return Form(self, form, button)
        raise AssertionError(f"no button {label!r} on {self.url}: {self.text}")

    def press(self, label="Save", fields=(), **more):
        return self.form(label).fill(fields, **more).send()


class Client:
    def __init__(self, app, **headers):
        self.app, self.http = app, app.test_client()
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def open(self, method, url, headers=(), **options):
        options = {"follow_redirects": True, "buffered": True, **options}
        headers = self.headers | dict(headers)
        return Page(self, self.http.open(url, method=method, headers=headers, **options))

    def get(self, url, **options):
        return self.open("GET", url, **options)

    @cached_property
    def csrf_token(self):
        return self.get("/import").root.all("input")[0].attrs["value"]

    def post(self, url, fields=(), **options):
        """What no page offers, but with a valid CSRF token."""
        data = {"csrf_token": self.csrf_token, **dict(fields)}
        return self.open("POST", url, data=data, **options)

    def start_form(self, names=NAMES[:4], **fields):
        """The last of the first four deals, so the first is forehand. They play for chips."""
        seats = {f"name-{number}": name for number, name in enumerate(names, 1)}
        form = self.get(f"/new?game={fields.get('game', 'slovak')}").form("Start")
        if "list" in fields:
            form = form.fill(list=fields["list"]).redrawn("Start")
        usual = {"play_for": "chips"} if "play_for" in form.choices else {}
        return form.fill(seats, dealer=len(names[:4])).fill({**usual, **fields})

    def start(self, names=NAMES[:4], **fields):
        form = self.start_form(names, **fields)
        form.values["another"] = "1"  # Even if this phone has just started the same table.
        page = form.send(follow_redirects=False)
        assert page.status == 303, page.said
        return Table(self, page.response.location)

    def upload(self, data):
        return self.get("/import").press("Import", record=(BytesIO(data), "evening.json"))

    def table_from(self, data):
        page = self.upload(data)
        assert page.status == 200, page.said
        return Table(self, page.path.removesuffix("/sheet"))


def counts(question, *numbers):
    """A count for each player in turn. `""` leaves one blank."""
    return {f"{question}-p{seat}": number for seat, number in enumerate(numbers, 1)}


def regular(hearts, leaf_ober, acorn_ober):
    return {**counts("hearts", *hearts), "leaf_ober": leaf_ober, "acorn_ober": acorn_ober}


NOBODY_CLEAN = regular((3, 0, 5, 0), "p2", "p4")  # −3, −8, −5 and −4 into the pot.
ANNA_CLEAN = regular((0, 2, 6, 0), "p4", "p2")  # The others pay 6, 6 and 8.
ANNAS_BIG = {"contract": "big", "bidder": "p1", "made": "True"}


class Table:
    """One session, through one link, on one phone."""

    def __init__(self, client, path):
        self.client, self.path, self.token = client, path, path.removeprefix("/s/")

    def get(self, below="", **options):
        return self.client.get(self.path + below, **options)

    def post(self, below, fields=(), **options):
        return self.client.post(self.path + below, fields, **options)

    def do(self, below, label="Save", fields=(), **more):
        """Send a page's form, which must be accepted."""
        page = self.get(below).press(label, fields, **more)
        assert page.status == 200, page.said
        return page

    def save(self, *tallies):
        page = self.get("?by=tally")
        for tally in tallies:
            page = page.press("Save", tally)
            assert page.status == 200, page.said
        return page

    def tap(self, way, name, values, below=""):
        """Tap the pad's buttons one after another, and give the page after the last."""
        page = self.get(f"{below}?by={way}")
        for value in values.split():
            page = page.press(f"{name}={value}")
            assert page.status == 200, page.said
        return page

    def close(self):
        return self.do("/summary", "End the evening")

    def on_another_phone(self):
        return Table(Client(self.client.app), self.path)

    def watched(self):
        link = self.get("/invite").texts("textarea")[-1]
        return Table(Client(self.client.app), urlsplit(link).path)

    @property
    def evening(self):
        return self.client.app.extensions["evenings"].open(self.token)[1]

    def round(self, number):
        """The address of a round, below the session's."""
        return f"/rounds/{list(self.evening.numbers)[number - 1]}"

    def _sheet_row(self, index):
        cells = self.get("/sheet").root.all("tfoot tr")[index].all("td")
        return [int(cell.text.replace("−", "-")) for cell in cells if cell.text]

    @property
    def chips(self):
        """The foot of the sheet: each player's chips, and then the pot if there is one."""
        return self._sheet_row(-1)

    @property
    def points(self):
        return self._sheet_row(-2)
