"""Keep the translations in step with the source: `update` rewrites them, `check` only checks."""

import re
import sys
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from companion.wording.languages import CATALOGS, LANGUAGES

ROOT = Path(__file__).parent.parent
SOURCES = {"companion": "python", "templates": "jinja2"}
PATTERNS = {"python": "**.py", "jinja2": "**.html"}
HEADER = "# Lórum Companion. Model-translated: docs/architecture.md says how to improve it."


def extracted() -> Catalog:
    template = Catalog()
    for folder, method in SOURCES.items():
        found = extract_from_dir(
            ROOT / folder,
            [(PATTERNS[method], method)],
            {PATTERNS[method]: {"silent": "false"}},
            DEFAULT_KEYWORDS,
            comment_tags=("NOTE:",),
            strip_comment_tags=True,
        )
        for name, _line, message, comments, _context in found:
            # No line numbers, so that moving code doesn't touch the catalogs.
            template.add(message, locations=[(f"{folder}/{name}", 0)], auto_comments=comments)
    return template


def load(code: str) -> Catalog:
    path = CATALOGS / f"{code}.po"
    if not path.exists():
        return Catalog(locale=code, project="Lórum Companion", fuzzy=False)
    with path.open("rb") as source:
        return read_po(source, locale=code)


def forms(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, list | tuple) else (str(text or ""),)


def must_keep(text: str) -> list[str]:
    """What a translation must keep: its placeholders, and the marks on our rulings."""
    return sorted([*set(re.findall(r"%(?:\(\w+\)s)?", text)), *re.findall("†", text)])


def fault(wanted: Message, catalog: Catalog) -> str | None:
    message = catalog.get(wanted.id)
    if message is None or not all(forms(message.string)):
        return "missing"
    if message.fuzzy or forms(message.id) != forms(wanted.id):
        return "stale"
    if any(must_keep(text) != must_keep(forms(wanted.id)[-1]) for text in forms(message.string)):
        return "placeholders or † differ"
    return None


def main(command: str) -> int:
    template, faults = extracted(), []
    for code in [code for code in LANGUAGES if code != "en"]:
        catalog = load(code)
        if command == "update":
            catalog.update(template, update_creation_date=False)
            catalog.header_comment = HEADER
            with (CATALOGS / f"{code}.po").open("wb") as target:
                write_po(target, catalog, width=100, ignore_obsolete=True, include_lineno=False)
        faults += [(code, why, m.id) for m in template if m.id and (why := fault(m, catalog))]
        faults += [(code, "unused", m.id) for m in catalog if m.id and m.id not in template]
    for code, why, text in faults:
        print(f"{code}: {why}: {text}")
    print(f"{len(template)} messages, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    if sys.argv[1:] not in (["update"], ["check"]):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
