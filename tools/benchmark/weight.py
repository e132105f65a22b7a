"""What a first and a second load of Play put on the wire."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from tools.benchmark import games
from tools.benchmark.browser import Answer, Browser
from tools.benchmark.report import Row
from tools.benchmark.servers import lorum

MOST_BYTES = 65_000
LONG_SECONDS = 30 * 24 * 3600


def _files(browser: Browser, page: Answer) -> dict[str, Answer]:
    """All that the page names, but for the home screen's icon, which only installing fetches."""
    tags = re.findall(r"<(?:script|link|use|img)\b[^>]*>", page.expect(200).text)
    links = (re.search(r'(?:src|href)="([^"#]+)', t) for t in tags if "apple-touch-icon" not in t)
    paths = {unescape(link[1]) for link in links if link and "manifest" not in link[1]}
    return {path: browser.get(path).expect(200) for path in paths}


def _is_kept(file: Answer) -> bool:
    policy = file.headers.get("Cache-Control", "")
    age = re.search(r"max-age=(\d+)", policy)
    return bool(age and int(age[1]) >= LONG_SECONDS and "no-" not in policy)


def measure(folder: Path) -> Iterator[Row]:
    [path] = games.stored(folder / "lorum", games.USUAL_ROUNDS)
    with lorum(folder / "lorum") as server:
        browser = Browser(server.port)
        page = browser.get(path)
        files = _files(browser, page)
        again = browser.get(path)
        fetched = [f for f in _files(browser, again) if f not in files or not _is_kept(files[f])]
    code = [page, *(f for f in files.values() if "image/" not in f.headers["Content-Type"])]
    bodies, whole = sum(len(f.body) for f in code), sum(f.bytes_sent for f in code)
    yield Row(
        "First load of Play: HTML, CSS and JavaScript",
        f"{whole / 1000:.1f} kB with headers, {bodies / 1000:.1f} kB without",
        f"at most {MOST_BYTES // 1000} kB",
        whole <= MOST_BYTES,
    )
    everything = sum(each.bytes_sent for each in (page, *files.values()))
    yield Row("The same with its images", f"{everything / 1000:.1f} kB")
    result = f"the HTML ({again.bytes_sent / 1000:.1f} kB) and {len(fetched)} other files"
    yield Row("Second load", result, "only the HTML", not fetched)
