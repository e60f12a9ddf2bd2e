"""The lexicon has no role that nothing reads, and lets no word that matters pass as talk."""

import re
from pathlib import Path

import pytest

from setalg.language.proofs import lexicon

FOLDER = Path(lexicon.__file__).parent


def test_each_role_is_read_somewhere():
    text = (FOLDER / "lexicon.txt").read_text(encoding="utf-8")
    code = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.py"))
    roles = re.findall(r"^\[([a-z ]+?)(?: [~?])?\]$", text, re.MULTILINE)
    assert len(roles) > 50
    assert [role for role in roles if f'"{role}"' not in code and f"<{role}>" not in text] == []


@pytest.mark.parametrize(
    "word", ["not", "no", "never", "unless", "only", "or", "if", "all", "some", "false", "hope"]
)
def test_a_word_that_changes_the_sense_is_no_talk(word):
    assert lexicon.roles_of(word).isdisjoint({"talk", "topic", "adverb", "concludes", "remark", "operation"})
