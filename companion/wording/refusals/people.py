"""Why a name, or a change to a group, is refused."""

from companion.wording import N_

SENTENCES = {
    "blank_name": N_("A name is blank."),
    "group_needs_name": N_("Give the new group a name."),
    "holder_alone": N_("Add the IBAN, or clear the name on the account too."),
    "holder_missing": N_("Add the name on the account. Banks check it against the IBAN."),
    "readers_missing": N_("Choose who may see it."),
    "not_a_czech_account": N_(
        "That is no Czech account number: its check digits or its bank don't match. For another "
        "country, use the IBAN."
    ),
    "not_a_hungarian_account": N_(
        "The check digits of this Hungarian account number don't match. Look for a typing mistake."
    ),
    "not_your_account": N_(
        "Only the phone that gave this account, or the group's link, can change it."
    ),
    "needs_group_link": N_("This session belongs to a group. Only the group's link can do that."),
    "move_expired": N_("This link has expired. Make a new one on the other phone."),
    "iban_character": N_("An IBAN has only letters and digits, and this one has “%(text)s”."),
    "iban_country": N_(
        "An IBAN starts with its country, such as SK, CZ or HU. Any other account number goes "
        "into the note."
    ),
    "iban_length": N_("An IBAN from %(text)s has %(total)s characters, and this has %(found)s."),
    "iban_mistyped": N_("The check digits of this IBAN don't match. Look for a typing mistake."),
    "in_a_group": N_("This session is in a group already."),
    "member_exists": N_("%(name)s is a member already. If this is someone else, tell them apart."),
    "not_a_member": N_("The members have changed meanwhile. Check them and try again."),
    "too_many_members": N_("A group can have at most %(most)s members."),
    "name_taken": N_("Two players are called %(name)s. Tell them apart."),
    "name_too_long": N_("A name can have at most %(most)s characters."),
    "not_a_group_link": N_("That is not the link of a group."),
    "played_together": N_("These two played in the same session, so they are two people."),
    "same_member": N_("Pick two different people."),
}
