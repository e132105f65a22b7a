"""Why a name, or a change to a group, is refused."""

from companion.wording import N_

SENTENCES = {
    "blank_name": N_("A name is blank."),
    "group_needs_name": N_("Give the new group a name."),
    "holder_alone": N_("Add the IBAN, or clear the name on the account too."),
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
