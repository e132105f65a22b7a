"""Every refusal in the source has a sentence, and gives it all that it names."""

import ast
import re
from pathlib import Path
from types import ModuleType

import companion
from companion.wording import refusals as refusal_words
from companion.wording.refusals import SENTENCES

KINDS = ("Refusal", "Stale")
SOURCES = list(Path(companion.__file__).parent.rglob("*.py"))


def refusals():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            is_refusal = isinstance(node, ast.Call) and getattr(node.func, "id", "") in KINDS
            if is_refusal and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_each_code_has_a_sentence_with_its_details():
    found = list(refusals())
    assert len(found) > 100
    for code, details in found:
        assert set(re.findall(r"%\((\w+)\)", SENTENCES[code])) == details, code


def test_no_sentence_is_left_without_its_refusal():
    source = "".join(path.read_text("utf-8") for path in SOURCES if "refusals" not in path.parts)
    unused = {code for code in SENTENCES if f'"{code}"' not in source}
    assert unused == set()


def test_no_code_has_two_sentences():
    parts = [part for part in vars(refusal_words).values() if isinstance(part, ModuleType)]
    assert sum(len(part.SENTENCES) for part in parts) == len(SENTENCES)
