import json
import re
from pathlib import Path

from playspec.dsl.parser import KEYWORDS, STATEMENT_WORDS

GRAMMAR = Path(__file__).parents[2] / "editors" / "vscode" / "grammar.json"


def test_every_word_of_the_language_has_a_colour():
    patterns = json.loads(GRAMMAR.read_text())["repository"]["code"]["patterns"]
    words = [
        each["match"] for each in patterns if re.match("keyword|constant", each.get("name", ""))
    ]
    assert [w for w in {*KEYWORDS, *STATEMENT_WORDS} if not re.fullmatch("|".join(words), w)] == []
