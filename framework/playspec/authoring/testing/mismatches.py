"""Words how what happened differs from what a scenario expected."""

from __future__ import annotations

from collections import Counter
from typing import Any

from playspec.authoring.creating.yaml_text import inline
from playspec.engine.observation import UNSEEN
from playspec.errors import Problem
from playspec.spec.nodes import Text

_LONGEST_IN_A_SENTENCE = 60


class Mismatch(Problem):
    """Its message's first line is a sentence. The rest goes under the scenario's line."""

    def __str__(self) -> str:
        sentence, _, details = self.message.partition("\n")
        return f"{Problem(sentence, self.where)}\n{details}"


def _written(value: object) -> Any:
    """Data in the one form in which expected and actual values are compared."""
    if isinstance(value, dict):
        return {str(key): _written(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_written(each) for each in value]
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _shown(value: object) -> str:
    """An unseen piece stays bare, as in logs and views."""
    return inline(value).replace(inline(UNSEEN), UNSEEN)


def mismatches(
    what: Text, expected: object, actual: object, *, is_ordered: bool = True
) -> list[Problem]:
    """One, or none."""
    wanted, found = _written(expected), _written(actual)
    if isinstance(found, list) and not isinstance(wanted, list):
        wanted = [wanted]
    if wanted == found:
        return []
    rows = {"expected": _shown(wanted), "actual": _shown(found)}
    if isinstance(found, list):
        ours, theirs = Counter(map(_shown, wanted)), Counter(map(_shown, found))
        if ours == theirs and not is_ordered:
            return []
        rows["missing"] = ", ".join((ours - theirs).elements())
        rows["extra"] = ", ".join((theirs - ours).elements())
        if ours == theirs:
            first = next(n for n in range(len(found)) if found[n] != wanted[n])
            rows["order"] = f"differs from entry {first + 1} on"
    sentence = f"{what} is {rows['actual']}, not {rows['expected']}."
    if len(sentence) > len(what) + _LONGEST_IN_A_SENTENCE:
        sentence = f"{what} is not as expected."
    details = (f"{f'{name}:':<10}{text}" for name, text in rows.items() if text)
    return [Mismatch("\n".join([sentence, *details]), what.where)]
