"""Words that belong to the language only where no name could stand, so that none is reserved."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from lark import Token

SOFT_WORDS = "is", "as", "make", "destroy"
_WORDS = ("NAME", "NUMBER", "STRING")
_LITERALS = (*_WORDS, "TRUE", "FALSE", "NONE")
_OPERAND_ENDS = (*_LITERALS, "RPAR", "RSQB")
_OPERAND_STARTS = (*_LITERALS, "LPAR", "LSQB", "MINUS", "NOT")
_DEPTHS = {"LPAR": 1, "LSQB": 1, "RPAR": -1, "RSQB": -1}
_OTHER_STATEMENTS = ("=", "+=", "-=", "*=", "choose")


def with_soft_words(tokens: Iterator[Token]) -> Iterator[Token]:
    """Gives `is`, `as`, `make` and `destroy` their own terminals, where they stand so."""
    ahead: deque[Token] = deque()
    before, depth = "_NEWLINE", 0

    def rest_of_line() -> Iterator[Token]:
        yield from list(ahead)
        for further in tokens:
            ahead.append(further)
            yield further

    while (token := ahead.popleft() if ahead else next(tokens, None)) is not None:
        if token.type == "NAME" and token in SOFT_WORDS:
            starts_line = not depth and before in ("_NEWLINE", "COLON")
            if terminal := _terminal(token, before, starts_line, _outline(rest_of_line(), depth)):
                token = token.update(type=terminal)
        depth += _DEPTHS.get(token.type, 0)
        before = before if depth and token.type == "_NEWLINE" else token.type
        yield token


def _outline(tokens: Iterator[Token], outer: int) -> list[Token]:
    """To the end of the line or of the brackets around it, less what further brackets hold."""
    kept, depth = [], 0
    for token in tokens:
        is_newline = token.type == "_NEWLINE"
        if not depth and not (is_newline and outer):
            kept.append(token)
        depth += _DEPTHS.get(token.type, 0)
        if depth < 0 or (is_newline and not depth and not outer):
            break
    return kept


def _terminal(word: str, before: str, starts_line: bool, rest: list[Token]) -> str | None:
    types = [each.type for each in rest]
    after = types[0] if types else ""
    if word == "is" and before in _OPERAND_ENDS and after in _OPERAND_STARTS:
        return "IS"
    if word == "as" and starts_line and after in _OPERAND_STARTS and "COLON" in types:
        return "_AS"
    # Before a bracket it may be a name that is called or indexed, so the whole line decides.
    is_verb = after in _WORDS or (after in ("LPAR", "LSQB") and starts_line and _has_no_verb(rest))
    if word == "make" and is_verb and (starts_line or before == "EQUAL"):
        return "_MAKE"
    return "_DESTROY" if word == "destroy" and is_verb and starts_line else None


def _has_no_verb(rest: list[Token]) -> bool:
    """Whether it is a line of a script that would otherwise neither assign, ask nor call."""
    *types, last = (each.type for each in rest)
    is_call = types == ["LPAR"] or types[-3:] == ["DOT", "NAME", "LPAR"]
    return (
        last == "_NEWLINE" and not is_call and not any(each in _OTHER_STATEMENTS for each in rest)
    )
