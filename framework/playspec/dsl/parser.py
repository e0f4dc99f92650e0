"""Parses code into syntax trees whose nodes point into the spec's files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.indenter import DedentError, PythonIndenter
from lark.lexer import BasicLexer, LexerThread

from playspec.dsl.soft_words import with_soft_words
from playspec.errors import Location, SpecError, error_at, name_lookalike, suggest
from playspec.spec.nodes import USE_A_BLOCK, Seq, Text

DEEPEST_CODE = 60
LONGEST_CODE = 100_000

_STARTS = "choose end for if let log lose move repeat return reveal run shuffle while win"
_OTHER_WORDS = "and by elif else false from in none not of or to true where"
# A further one would break the specs that use it as a name, so format 1 has only these.
KEYWORDS = frozenset(f"{_STARTS} {_OTHER_WORDS}".split())
STATEMENT_WORDS = (*_STARTS.split(), "as", "make", "destroy")

_HINTS = {
    "≥": "Write '>='.",
    "≤": "Write '<='.",
    "≠": "Write '!='.",
    "÷": "Write '//'.",
    "\u00d7": "Write '*'.",
    "\u2212": "Write a plain '-'.",
    "\u2013": "Write a plain '-', or '..' for a range.",
    '"': "This text has no closing quote. YAML cuts a line at ' #': use a block, as in 'do: |'.",
    "'": "Write double quotes.",
    "/": "There are no fractions: write '//' to divide and round down.",
    ";": "Give each statement a line of its own. In a spreadsheet's cell, that is Alt+Enter.",
    "&": "Write 'and'.",
    "|": "Write 'or'.",
    "!": "Write 'not', or '!=' to compare.",
    "?": "A value that may be missing has the type 'optional Kind'.",
}
_EXAMPLES = {  # by a statement's first word
    "choose": "choose victim from players where it != me",
    "for": "for player in players: player.coins += 1",
    "let": "let victim = me + 1",
    "move": "move 1 from deck to me.hand",
    "repeat": "repeat 3: draw(1)",
}
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
_EXPECTED = {"COLON": "':'", "RPAR": "')'", "RSQB": "']'", "TO": "'to'", "ELSE": "'else'"}


@dataclass(frozen=True)
class Syntax:
    """A grammar rule and its parts, or a token and its text. A part left out is None."""

    rule: str
    parts: tuple[Syntax | None, ...]
    text: str
    where: Location

    def __getitem__(self, index: int) -> Syntax:
        part = self.parts[index]
        assert part is not None
        return part

    @property
    def given(self) -> list[Syntax]:
        return [part for part in self.parts if part is not None]

    def walk(self) -> Iterator[Syntax]:
        yield self
        for part in self.given:
            yield from part.walk()


class _StrayDedent(Exception):
    def __init__(self, at: int) -> None:
        self.at = at


class _Indenter(PythonIndenter):
    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        # An indenter keeps its levels on itself, and threads share the parser: so one for each use.
        tokens: Iterator[Token] = PythonIndenter.process(_Indenter(), with_soft_words(stream))
        return tokens

    def handle_NL(self, token: Token) -> Iterator[Token]:
        try:
            yield from super().handle_NL(token)
        except DedentError:  # which does not say where
            raise _StrayDedent(token.end_pos or 0) from None


@cache
def _lark() -> Lark:
    return Lark.open_from_package(
        "playspec.dsl",
        "grammar.lark",
        start=["script", "formula", "options", "field", "declared"],
        parser="lalr",
        lexer="basic",
        postlex=_Indenter(),
        propagate_positions=True,
    )


@cache
def _lexer() -> BasicLexer:
    return BasicLexer(_lark().lexer_conf)


def tokens_in(text: str) -> Iterator[tuple[int, Token]]:
    """Each with its position, whether or not they parse. A stray character is passed over."""
    start = 0
    while start < len(text):
        try:
            for token in LexerThread.from_text(_lexer(), text[start:]).lex(None):
                yield start + (token.start_pos or 0), token
            return
        except UnexpectedCharacters as error:
            start += (error.pos_in_stream or 0) + 1


def words_in(text: str) -> Iterator[str]:
    """Its tokens but for comments, with those inside its strings."""
    for _, token in tokens_in(text):
        if token.type == "STRING":
            yield from words_in(token[1:-1].replace("#", " "))
        elif token.type != "_NEWLINE":
            yield str(token)


def _on_one_line(code: str) -> str:
    """Outside a script, a line break or a comment is only space. Positions are kept."""
    if "#" not in code:
        return code.replace("\n", " ")
    letters = list(code)
    for at, token in tokens_in(code):
        if token.type == "_NEWLINE":
            letters[at : at + len(token)] = " " * len(token)
    return "".join(letters)


def parse(text: Text, start: str, part: slice | None = None) -> Syntax:
    """Parses `text`, or a part of it, from one of the grammar's five ways in."""
    if len(text) > LONGEST_CODE:
        message = f"One piece of code has at most {LONGEST_CODE:,} characters. Split it."
        raise error_at(text.where, message, "over-limit")
    code = text + "\n" if part is None else " " * part.start + text[part]
    try:
        tree = _lark().parse(code if start == "script" else _on_one_line(code), start)
    except UnexpectedCharacters as error:
        raise _stray_character(text, code, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if start == "script" and _has_lost_its_lines(text):
            message = f"YAML joins these lines into one. {USE_A_BLOCK}"
            raise error_at(text.where, message, "code-syntax") from None
        expected = error.interactive_parser.accepts()
        raise _stray_token(text, error.token, expected, start == "script") from None
    except _StrayDedent as error:
        message = "This line's indentation matches no line above it."
        raise error_at(text.locate(error.at, error.at + 1), message, "code-syntax") from None
    return _convert(tree, text, 0)


def parse_formula(node: Text | Seq) -> Syntax:
    """An expression. YAML reads `[a, b]` as its own list, which means the same."""
    if node in ("TRUE", "True", "FALSE", "False"):  # as a spreadsheet spells them
        return Syntax(str(node).lower(), (), str(node), node.where)
    if isinstance(node, Text):
        return parse(node, "formula")[0]
    parts = tuple(parse_formula(each) for each in node if isinstance(each, Text | Seq))
    return Syntax("list", parts, "", node.where)


def is_script(text: str) -> bool:
    first = next((token for _, token in tokens_in(text) if token.type != "_NEWLINE"), "")
    return str(first) in ("let", "if", "for", "while", "repeat", "return")


def _has_lost_its_lines(text: Text) -> bool:
    where = text.where
    return text.style in ("", ">") and "\n" in where.source.text[where.start :][: where.length]


def _stray_character(text: Text, code: str, at: int) -> SpecError:
    letter = code[at]
    hint = _HINTS.get(letter)
    if letter in _CURLY_QUOTES:
        hint = "Write plain quotes. A word processor makes them curly."
    else:
        hint = name_lookalike(letter) or hint
    hint = hint or "Put a name in quotes if it starts with a digit or holds a symbol."
    return error_at(text.locate(at, at + 1), f"Unexpected '{letter}'. {hint}", "code-syntax")


def _stray_token(text: Text, token: Token, expected: set[str], is_script: bool) -> SpecError:
    start, end = token.start_pos or 0, token.end_pos or 0
    wanted = [words for name, words in _EXPECTED.items() if name in expected]
    hint = f" Is {wanted[0]} missing?" if len(wanted) == 1 else ""
    line = text[:start].rpartition("\n")[2].strip() if is_script else ""
    if example := _EXAMPLES.get(line.partition(" ")[0]):
        hint += f" A whole one is '{example}'."
    if token.type == "_INDENT":
        return error_at(
            text.locate(end, end + 1), "This line is indented for no reason.", "code-syntax"
        )
    if "_INDENT" in expected:
        return error_at(text.locate(start, end), "Expected an indented block here.", "code-syntax")
    if token.type in ("$END", "_NEWLINE", "_DEDENT"):
        last = len(text[: end if token.type == "$END" else start].rstrip())
        return error_at(
            text.locate(max(last - 1, 0), last), f"This line is not finished.{hint}", "code-syntax"
        )
    if token == "=":
        hint = " To compare, write '=='."
    elif {"OF", "IN"} <= expected and "EQUAL" not in expected:
        hint = " Write it as in 'make wolf in me.field', or 'make 3 of wolf in me.field'."
    elif token in KEYWORDS and "NAME" in expected:
        hint = " It is a word of the language, so it cannot be a name."
    elif line.isidentifier() and line not in KEYWORDS:
        guess = suggest(line, _STARTS.split(), f" To call an effect, write '{line}({token})'.")
        hint = f" No statement starts with '{line}'.{guess}"
    elif token == "," and "_NEWLINE" in expected:
        hint = f" {_HINTS[';']}"
    if token.type == "NAME" and (first := re.search(r"(?<!^)\b([A-Z]\w*) $", text[:start])):
        hint = f" If this is one name, write '{first[1]}_{token}'."
    return error_at(text.locate(start, end), f"Unexpected '{token}'.{hint}", "code-syntax")


def _convert(node: Tree[Token] | Token, text: Text, depth: int) -> Syntax:
    if isinstance(node, Token):
        where = text.locate(node.start_pos or 0, node.end_pos or 0)
        return Syntax(node.type, (), str(node), where)
    start, end = (0, 0) if node.meta.empty else (node.meta.start_pos, node.meta.end_pos)
    if depth > DEEPEST_CODE:
        message = f"This code is nested more than {DEEPEST_CODE} levels deep. Split it into values."
        raise error_at(text.locate(start, end), message, "over-limit")
    parts = tuple(
        None if child is None else _convert(child, text, depth + 1) for child in node.children
    )
    return Syntax(str(node.data), parts, text[start:end], text.locate(start, end))
