"""What the start form's script adds."""


def test_the_dealers_on_offer_are_the_people_as_typed(phone):
    phone.fill_start_form(["Zsuzsanna", "<b>Žofia", "Ľubomír", ""])
    dealers = phone("[name=dealer] option")
    assert dealers.all_inner_texts()[1:] == ["Zsuzsanna", "<b>Žofia", "Ľubomír", "Player 4"]
    phone.fill(people=3)
    assert (dealers.count(), phone("[name=dealer]").input_value()) == (4, "")
    phone.fill(dealer=2, people=6)
    assert (dealers.count(), phone("[name=dealer]").input_value()) == (5, "2")
