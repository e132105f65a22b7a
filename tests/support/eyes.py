"""What is hard to read or to hit on a page in the browser: `faults_of(phone.page)`."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

NAMES = ["Zsuzsanna", "Gyöngyvér", "Ľubomír", "Žofia", "Magdaléna", "Mária"]
# Unless others are asked for, each screen is seen in the wordiest language.
SPOKEN = os.environ.get("WALK_LANGUAGES", "de").split(",")
# Width, height and the size of text.
VIEWS = {
    "phone": (360, 640, "100%"),
    "200%": (360, 640, "200%"),
    "tablet": (1024, 768, "100%"),
}
_MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")
_VIOLATIONS = """async (rules) => {
  const options = { resultTypes: ["violations"], runOnly: rules ?? undefined, preload: false };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes: [first] }) =>
    [`axe ${id}`, `${first.target}`, first.failureSummary.replace(/\\s+/g, " ")]);
}"""
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # Nothing else differs in the dark.
# Only what ends is finished: a move is measured where it comes to rest.
_RESTYLE = """(size) => {
  document.documentElement.style.fontSize = size;
  for (const each of document.getAnimations()) {
    if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
  }
}"""


class Fault(NamedTuple):
    view: str
    kind: str
    where: str
    detail: str

    def __str__(self):
        return f"{self.view}: {self.kind} at `{self.where}`: {self.detail}"


def unfold(page):
    page.evaluate("() => document.querySelectorAll('details').forEach((each) => each.open = true)")


def show_as(page, view):
    width, height, text = VIEWS[view]
    if page.viewport_size != {"width": width, "height": height}:
        page.set_viewport_size({"width": width, "height": height})
    page.evaluate(_RESTYLE, text)


def layout_faults(page, views=VIEWS):
    """The page stays in the last of the views."""
    found = []
    for view in views:
        show_as(page, view)
        found += [Fault(view, *each) for each in page.evaluate(_MEASURE, NAMES)]
    return found


@cache
def _axe():
    return f"() => {{ {Axe().axe_script} }}"


def axe_faults(page):
    page.evaluate(_axe())
    found = []
    for scheme, rules in (("dark", _COLOUR_RULES), ("light", None)):
        page.emulate_media(color_scheme=scheme)
        found += [Fault(scheme, *each) for each in page.evaluate(_VIOLATIONS, rules)]
    return found


def faults_of(page):
    """One line for each kind of fault in each place. It leaves the page at a phone's size."""
    found = [*layout_faults(page, reversed(VIEWS)), *axe_faults(page)]
    return [str(fault) for fault in {fault[:3]: fault for fault in found}.values()]
