"""The sentence for each refusal's code. `say.say_refusal` translates it."""

from companion.rules.names import isolated
from companion.rules.refusal import Refusal
from companion.wording.refusals import (
    contradictions,
    evenings,
    people,
    records,
    referee,
    rounds,
    rulebooks,
    sheets,
    starting,
)

_PARTS = (contradictions, evenings, people, records, referee, rounds, rulebooks, sheets, starting)
SENTENCES: dict[str, str] = {code: text for x in _PARTS for code, text in x.SENTENCES.items()}


def plain(refusal: Refusal) -> str:
    """In English, with cards and contracts spelt as a record spells them."""
    said = {k: plain(v) if isinstance(v, Refusal) else v for k, v in refusal.details.items()}
    names = {k: isolated(str(said[k])) for k in ("player", "other", "name", "key") if k in said}
    return SENTENCES[refusal.code] % (said | names)
