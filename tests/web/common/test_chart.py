"""The geometry of a chart."""

from companion.web.common.chart import BOTTOM, TOP, Chart
from companion.wording.speaking import speak_of
from companion.wording.subject import Subject


def test_each_axis_has_its_own_round_figures(app):
    with app.test_request_context():
        speak_of(Subject({"p1": "Anna", "p2": "Béla"}))
        chart = Chart({"p1": [0, 20, 40], "p2": [0, -20, -40]})
    assert [value for value, _y in chart.ticks] == [-40, -20, 0, 20, 40]
    assert (chart.ticks[0][1], chart.ticks[-1][1]) == (BOTTOM, TOP)
    assert chart.step_ticks[-1] == (2, chart.right)
