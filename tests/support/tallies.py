"""Answering whatever Play asks, the same way each time for the same round of an evening."""

from random import Random

_ON_OFFER = """() => {
  const form = document.getElementById("entry");
  const now = form.dataset.step !== "done" && form.querySelector("[data-ask].now");
  if (!now) return [];
  const keys = [...form.querySelectorAll("[data-count]:enabled")].map((key) => key.dataset.count);
  const small = keys.filter((key) => key < (keys.includes("0") ? 4 : 99));
  if (now.matches(".counts")) return small.map((key) => `[data-count="${key}"]`);
  return [...now.querySelectorAll("input")].map((x) => `[name="${x.name}"][value="${x.value}"]`);
}"""


def answer(phone, number):
    """Returns the table as Play showed it: its heading, its contract and every seat."""
    chance = Random(number)
    if phone("#choose").count():
        keys = [each.get_attribute("value") for each in phone("#choose button:visible").all()]
        phone.pick(contract=chance.choice(keys))
    phone.spot("#save")
    seats = phone(".seat").evaluate_all(
        """(seats) => seats.map((seat) =>
          [seat.className.match(/at\\d|benched/)[0], seat.querySelector("i")?.textContent])"""
    )
    shown = phone.texts("h1, #contract b"), seats
    if number % 5 == 3 and phone("[value=big]").count():
        phone.pick(contract="big")
    while on_offer := phone.page.evaluate(_ON_OFFER):
        phone.tap(chance.choice(on_offer))
    return shown


def play(phone, numbers):
    shown = []
    for number in numbers:
        shown.append(answer(phone, number))
        phone.save()
    return shown
