"""The practice round works as Play does, with no session."""

from playwright.sync_api import expect


def asks(phone, words):
    expect(phone("#asked")).to_contain_text(words)


def test_a_newcomer_taps_through_a_round_and_nothing_is_posted(phone):
    methods = set()
    phone.page.on("request", lambda request: methods.add(request.method))
    phone.page.goto("/")
    phone.follow("Try a practice round")
    asks(phone, "Who took the Ober of leaves?")
    phone.regular("p2", "p4", 0, 2, 6)
    asks(phone, "Anna takes the pot of 20")
    assert phone.overflow()[0] == 0
    phone.tap("#save")
    expect(phone(".due")).to_have_text(["takes 20", "pays 10", "pays 6", "pays 4"])
    phone.follow("Try another round")
    phone.regular("p1", "p1", 8)
    asks(phone, "every trick")
    phone.pick(all_tricks="True")
    phone.tap("#save")
    expect(phone(".due")).to_have_text(["takes 30", "pays 10", "pays 10", "pays 10"])
    assert methods == {"GET"}


def test_the_rules_lead_to_practising_any_contract(phone):
    phone.page.goto("/rules/hungarian")
    phone.follow("Try a practice round")
    phone.tap("#more summary")
    phone.follow("Lórum")
    phone.count(0, 2, 3, 1, 0, 1, 0, 4)
    phone.tap("#save")
    expect(phone(".caption")).to_have_text("Points: Béla 3, Cyril 3, Dóra 5")
