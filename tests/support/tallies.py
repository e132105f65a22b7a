"""Answering whatever Play asks, the same way each time for the same round of an evening."""

from random import Random

_ON_OFFER = """() => {
  if (document.querySelector("#save:enabled")) return [];
  const keys = [...document.querySelectorAll("[data-count]:enabled")].map((key) => key.value);
  const small = keys.filter((key) => key < (keys.includes("0") ? 4 : 99));
  if (keys.length) return small.map((key) => `[data-count="${key}"]`);
  const others = document.querySelectorAll(".pick[name]:enabled, .keys [data-act=set]");
  return [...others].map((x) => `[name="${x.name}"][value="${x.value}"]`);
}"""
_FELT = """() => [
  ...[...document.querySelectorAll(".seat")].map((seat) => `${seat.className} ${seat.innerText}`),
  ...[...document.querySelectorAll("h1, .pot, #contract b, #latest b")].map((x) => x.textContent),
].map((text) => text.replace(/\\s+/g, " ").trim())"""


def answer(phone, number):
    chance = Random(number)
    if number % 5 == 3 and phone("[value=big]").count():
        phone.pick(contract="big")
    while on_offer := phone.page.evaluate(_ON_OFFER):
        phone.tap(chance.choice(on_offer))


def felt(phone):
    """All that the heading, the seats and the band between them say."""
    return phone.page.evaluate(_FELT)


def play(phone, numbers):
    """Returns the felt as it stood after each round."""
    shown = []
    for number in numbers:
        answer(phone, number)
        phone.save()
        shown.append(felt(phone))
    return shown
