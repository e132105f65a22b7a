"""Seeded damage to a JSON document."""

from copy import deepcopy
from random import Random

ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 8, 10**30, 0.5, float("nan")),
    *("", " ", "%s", "\ud800", "pass", "H7", "Anna", "p9", "0001-01-01T00:00:00+14:00"),
    *([], [[]], [None], ["Anna", "Anna"], {}, {"": {}}, {"Anna": 1}),
]


def places(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def damaged(document, seed):
    """A copy with a value or two dropped, made odd, or taken from elsewhere in it."""
    random, document = Random(seed), deepcopy(document)
    for _ in range(random.choice([1, 1, 2])):
        everywhere = list(places(document))
        # By key first, so that the many cards of a record don't draw all the damage.
        name = random.choice(sorted({str(key) for _, key in everywhere}))
        namesakes = [(node, key) for node, key in everywhere if str(key) == name]
        node, key = random.choice(namesakes)
        source, source_key = random.choice(random.choice([everywhere, namesakes]))
        match random.randrange(5):
            case 0:
                del node[key]
            case 1 | 2:
                node[key] = deepcopy(random.choice(ODD_VALUES))
            case 3 if isinstance(node, dict):
                node[str(source_key)] = deepcopy(source[source_key])
            case _:
                node[key] = deepcopy(source[source_key])
    return document
