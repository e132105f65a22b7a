"""Each check of the walk over the screens can fail, and lets pass what is meant to be so."""

import pytest

from tests.support.eyes import axe_faults, layout_faults, show_as

pytestmark = pytest.mark.thorough
PAGE = """<!doctype html><html lang="en"><title>Planted</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body {{ font: 1rem sans-serif }} {style}</style><main><h1>Title</h1>{body}</main>"""
CUT = "overflow: hidden; white-space: nowrap"
LARGE = "width: 44px; height: 44px"
DISC = "content: 'M á'; display: block; width: 1em; line-height: 1"
PLANTED = [
    ("clipped", f'<p style="{CUT}; width: 30px; text-overflow: ellipsis">Magdaléna</p>'),
    ("clipped", f'<p style="{CUT}; font-size: 30px; line-height: .8">Žofia</p>'),
    ("clipped", '<p style="overflow: hidden; height: 1.2em">One<br>Two</p>'),
    ("clipped", '<p style="margin-left: -30px">Off the edge</p>'),
    ("clipped", '<svg width="30" height="40"><text y="30">Ľubomír</text></svg>'),
    ("overlap", '<div>One</div><div style="margin-top: -1em">Two</div>'),
    ("out of its button", f'<button style="{LARGE}; font-size: 16px">Speichern</button>'),
    ("broken name", '<p style="width: 50px; overflow-wrap: anywhere">Gyöngyvér</p>'),
    ("broken initial", f'<style>p::before {{ {DISC} }}</style><p data-initial="Má">Mária</p>'),
    ("sideways", '<p style="width: 400px">Wide</p>'),
    ("small target", '<button style="width: 44px; height: 43px; font-size: 16px">1</button>'),
    ("small target", '<p><a href="/a">Alone</a> · <a href="/b">Apart</a></p>'),
    ("small field", f'<input style="{LARGE}; font-size: 15px">'),
    ("small text", '<p style="font-size: 13px">Small</p>'),
    ("small text", '<svg width="100" viewBox="0 0 200 100"><text y="50">Scaled</text></svg>'),
    (None, f'<p style="{CUT}; font-size: 30px; line-height: .8">zone</p>'),
    (None, '<p>A <a href="/">link</a> in a sentence</p>'),
    (None, f'<label style="display: block; {LARGE}"><input type="checkbox"></label>'),
    (
        None,
        '<div style="overflow-x: auto"><p style="width: 900px; text-align: right">Far</p></div>',
    ),
    (None, '<p style="position: fixed; top: 0">A bar over the title</p>'),
]


@pytest.fixture(scope="module")
def page(browser):
    context = browser.new_context(is_mobile=True)
    yield context.new_page()
    context.close()


def plant(page, body, style=""):
    page.set_content(PAGE.format(body=body, style=style))


@pytest.mark.parametrize(("kind", "body"), PLANTED)
def test_a_planted_fault_is_found_and_nothing_else(page, kind, body):
    plant(page, body)
    assert {fault.kind for fault in layout_faults(page, ["phone"])} == {kind} - {None}


@pytest.mark.parametrize(
    ("view", "style"),
    [("200%", "p { width: 20rem }"), ("tablet", "@media (width > 700px) { p { width: 200vw } }")],
)
def test_a_fault_of_one_view_is_found_there(page, view, style):
    plant(page, "<p>Wide</p>", style)
    assert [fault[:2] for fault in layout_faults(page)] == [(view, "sideways")]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_looks_in_light_and_in_dark(page, scheme):
    plant(page, "<p>Pale</p>", f"@media (prefers-color-scheme: {scheme}) {{ p {{ color: #ddd }} }}")
    show_as(page, "phone")
    assert [fault[:2] for fault in axe_faults(page)] == [(scheme, "axe color-contrast")]
