"""Forms that wait for another page, and what the first load costs."""

import gzip

# Stands in for a slow server: the page stays, and counts the forms that would have been sent.
COUNT_SUBMITS = """() => {
  window.submits = 0;
  window.addEventListener("submit", (event) => {
    window.submits += !event.defaultPrevented;
    event.preventDefault();
  });
  Object.defineProperty(SubmitEvent.prototype, "timeStamp", { get: () => 1 });
}"""


def test_start_is_sent_once_until_the_form_changes_or_the_page_comes_back(phone):
    phone.fill_start_form()
    phone.page.evaluate(COUNT_SUBMITS)

    def submits_after_two_taps():
        for _ in range(2):
            phone.tap(".dock button")
            phone.page.wait_for_selector("form[aria-busy]", state="detached")
        return phone.page.evaluate("submits")

    assert submits_after_two_taps() == 1
    phone.fill(**{"name-1": "Anka"})
    assert submits_after_two_taps() == 2
    phone.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow'))")
    assert submits_after_two_taps() == 3


def test_the_first_load_of_play_is_under_65_kb_gzipped(new_phone, anna):
    guest, responses = new_phone(), []
    guest.page.on("response", lambda response: responses.append(response))
    with guest.page.expect_response("**/deck.svg*"):
        guest.join(anna)
    bodies = {each.url: each.body() for each in list(responses) if each.status == 200}
    assert any("session.js" in url for url in bodies)
    waited_for = [body for url, body in bodies.items() if ".svg" not in url]
    assert sum(len(gzip.compress(body, 6)) for body in waited_for) < 65_000
