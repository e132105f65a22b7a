"""The pure changes of Play's state, called directly, on what a real page was served."""

import pytest

pytestmark = pytest.mark.thorough
_RUN = """async () => {
  const url = document.querySelector("script[src$='session.js']").src;
  const names = ["answers", "entering", "outbox", "state", "table", "screen"];
  const modules = await Promise.all(names.map((x) => import(new URL(`${x}.js`, url))));
  const m = Object.assign({}, ...modules);
  const frozen = (x) => (x instanceof Object && Object.values(Object.freeze(x)).forEach(frozen), x);
  let key = 0;
  const tools = {
    ...m,
    start: frozen(structuredClone(m.state)),
    taps: (state, text) => text.split(" ").reduce((now, x) => frozen(m.answered(now, x)), state),
    save: (state) => frozen(m.saved(state, { key: `k${++key}`, now: key, log: "x", url: "/s/x" })),
    form: (state) => m.formOf(state, m.entryOf(state)),
    ask: (state) => m.nextAsk(tools.form(state), m.entryOf(state).focus),
    counts: (state) => Object.values(m.answersOf(tools.form(state))).join(" "),
    chips: (state) => Object.values(m.reckoned(state).standing.chips).join(" "),
  };
  return (await import(new URL("/probe.js", url))).default(tools);
}"""


@pytest.fixture
def run(phone):
    """Run a function's body, with every module's names. No function may change what it is given."""

    def running(body):
        phone.gets_ready_for_no_signal()
        source = f"export default (m) => {{ {body} }}"
        phone.page.route(
            "/probe.js", lambda route: route.fulfill(body=source, content_type="text/javascript")
        )
        return phone.page.evaluate(_RUN)

    return running


def test_back_takes_one_answer_away_and_the_last_count_follows(anna, run):
    assert run("""const done = m.taps(m.start, "p2 p4 3 0 4");
      return [m.counts(done), m.counts(m.back(done)), m.ask(m.back(done)).able.join("")];""") == [
        "p2 p4 3 0 4 1",
        "p2 p4 3 0",
        "012345",
    ]


def test_a_changed_count_asks_whose_count_gives_way(anna, run):
    assert run("""const less = m.taps(m.reopened(m.taps(m.start, "p2 p4 3 0 4"), "hearts-p4"), "3");
      return [m.ask(less).how, m.ask(less).able, m.counts(m.taps(less, "p3"))];""") == [
        "fewer",
        ["p1", "p3", "p4"],
        "p2 p4 3 0 2 3",
    ]


def test_who_went_out_is_not_offered_again(phone, run):
    phone.start(game="hungarian", lorum_play_on=True).move_to("lorum")
    assert run("""const left = m.taps(m.start, "2 0 1 3"), second = m.taps(left, "p4");
      return [m.ask(left).able, m.ask(second).able,
        m.playedOf(m.form(m.taps(second, "p1"))).tally.order];""") == [
        ["p1", "p3", "p4"],
        ["p1", "p3"],
        ["p2", "p4", "p1", "p3"],
    ]


def test_changing_an_earlier_waiting_round_changes_the_later_pot(anna, run):
    assert run("""const two = m.save(m.taps(m.save(m.taps(m.start, "p2 p4 3 0 5")), "p1 p2 1 7"));
      const mending = m.takenBack(two, two.waiting[0].name);
      const mended = m.save(m.taps(m.reopened(mending, "acorn_ober"), "p1"));
      return [m.chips(two), m.nextJob(mending), m.chips(mended), mended.waiting.length];""") == [
        "-12 -19 15 16 0",
        None,
        "-16 -19 5 30 0",
        2,
    ]


def test_a_round_that_the_server_has_already_is_not_counted_again(anna, run):
    assert (
        run("""const one = m.save(m.taps(m.start, "p2 p4 3 0 5"));
      const served = { ...one.served, number: 2, standing: m.reckoned(one).standing };
      return m.chips({ ...one, served });""")
        == "-3 -8 -5 -4 20"
    )


def test_a_round_that_may_have_arrived_is_withdrawn_before_its_successor(anna, run):
    assert run("""const one = m.save(m.taps(m.start, "p2 p4 3 0 5"));
      const sent = m.withEach(one, () => ({ isUnanswered: true }));
      const again = m.save(m.takenBack(sent, sent.waiting[0].name));
      return [new URLSearchParams(m.nextJob(again).values).get("way"), m.chips(again)];""") == [
        "withdraw",
        "-3 -8 -5 -4 20",
    ]
