"""Finds the usual slips by which a secret shows: in a log line, a question or a move's name."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from playspec.compiler.analysis import Analysis
from playspec.compiler.flow import Plain
from playspec.compiler.kept_locals import untold_picks
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.rulebook import Action
from playspec.errors import Location, Problem

_ON_PURPOSE = "To tell it on purpose, 'reveal' it first or put it in a public field."
_KNOWN_TO_BOTS = (
    "No player is told this pick before the next question, yet bots know it. "
    "Keep it in a field with 'visible: nobody', or 'reveal' it."
)
_REVEALS = (t.Verb.REVEAL, t.Verb.TELL)


def leak_warnings(plain: Plain, analysis: Analysis) -> list[Problem]:
    if not analysis.flow.has_secrets:
        lets = (e for body in plain.bodies.values() for e in untold_picks(body, analysis.may_wait))
        picks = {each.value.where for each in lets}
        return [_warning(where, _KNOWN_TO_BOTS) for where in sorted(picks, key=lambda at: at.start)]
    finder = _Finder(plain, analysis)
    found: list[Problem] = []
    for body in plain.bodies.values():  # the first of each sort in a rule
        found += {each.message: each for each in reversed([*finder.slips_in(body)])}.values()
    found += _telling_names(plain.book.actions)
    return list({each.where: each for each in reversed(found)}.values())


def _warning(where: Location, message: str) -> Problem:
    return Problem(message, where, "secret-shown")


class _Finder:
    def __init__(self, plain: Plain, analysis: Analysis) -> None:
        self._analysis, self._flow, self._me = analysis, analysis.flow, plain.book.me
        # A piece that is moved, shown or handed on may well be face up by the time it is read.
        handled: list[object] = []
        for node in t.walk(tuple(plain.bodies.values())):
            handled += [node.pieces] if isinstance(node, t.Transfer) else []
            handled += node.args if _is_reveal(node) and isinstance(node, t.Command) else ()
        variables = [node.var for node in t.walk(tuple(handled)) if isinstance(node, t.Local)]
        variables += (var for rule in plain.bodies for var in rule.parameters)
        self._taint = self._flow.taint({v for v in variables if _holds_secret_pieces(v)})
        self._revealed: set[Hashable] = set()
        # Pieces stay known once they are shown, whichever rule showed them.
        shown = tuple(each.args[0] for each in analysis.reveals)
        self._shown_places = {_subject(each) for each in self._flow.secrets_in(shown)}

    def slips_in(self, body: t.Block) -> Iterator[Problem]:
        self._revealed = set()
        for node in t.walk(body):
            match node:
                case t.Command() if _is_reveal(node):
                    sources = self._flow.sources(node.args)
                    looks = (self._taint.get(each) for each in sources)
                    self._revealed |= sources | {_subject(each) for each in looks if each}
                case t.Command(name=t.Verb.LOG):
                    for arg in (each for each in node.args if not _holds_secret_pieces(each)):
                        yield from self._shown(arg, "Everyone reads this line")
                case t.If() | t.While():
                    yield from self._branch(node, node.condition)
                case t.For() if not t.is_place(node.source) and node.var is not self._me:
                    yield from self._branch(node, node.source)
                case t.Ask():
                    yield from self._question(node)
                case t.Assign(target=t.Read(field=field)) if field.is_hidden:
                    yield from self._public_too(node, field.label)

    def _secret_behind(self, code: t.Expr) -> t.Expr | None:
        looks = (self._taint.get(each) for each in self._flow.sources(code) - self._revealed)
        untold = [each for each in looks if each and _subject(each) not in self._revealed]
        return min(untold, key=lambda each: each.where.start, default=None)

    def _shown(self, code: t.Expr, how: str) -> Iterator[Problem]:
        if look := self._secret_behind(code):
            name = look.field.label if isinstance(look, t.Read) else f"'{look.where.text}'"
            yield _warning(code.where, f"{how}, and it rests on the secret {name}. {_ON_PURPOSE}")

    def _branch(self, node: t.If | t.While | t.For, deciding: t.Expr) -> Iterator[Problem]:
        inside = (node.then, node.otherwise) if isinstance(node, t.If) else node.body
        if not self._secret_behind(deciding):
            return
        deeds = [each for each in t.walk(inside) if _is_seen(each)]
        is_only_logged = deeds and all(getattr(each, "name", "") is t.Verb.LOG for each in deeds)
        if is_only_logged:
            yield from self._shown(deciding, "Everyone sees whether that line is logged")
        elif self._analysis.may_wait(inside) and not any(map(_is_reveal, deeds)):
            yield from self._shown(deciding, "Everyone sees who is asked")

    def _question(self, node: t.Ask) -> Iterator[Problem]:
        yield from self._shown(node.seats, "Everyone sees who is asked")
        for answer in node.answers:
            for argument in answer.move.arguments:
                reads = self._secrets_offered(answer.move, argument)
                for read in (each for each in reads if self._is_kept_from(node.seats, each)):
                    message = (
                        f"These options tell the chooser about {read.field.label}, which they "
                        "cannot see. Offer them all, and test the choice once it is made."
                    )
                    yield _warning(read.where, message)

    def _secrets_offered(self, move: t.Move, argument: t.Argument) -> Iterator[t.Read]:
        """Unseen pieces are offered as `?`, which hides all but their positions in a pile."""
        are_pieces = _holds_secret_pieces(argument.options)
        pile = _tested_pile(move, argument) if are_pieces else None
        for read in (each for each in t.walk(argument.options) if isinstance(each, t.Read)):
            is_unseen = self._flow.looks_at_pieces(read) and read.field not in self._shown_places
            if read.field.is_secret_value or (is_unseen and (not are_pieces or read is pile)):
                yield read

    def _is_kept_from(self, seats: t.Expr, read: t.Read) -> bool:
        """Whether it is surely a secret to whoever is asked."""
        if read.field in self._revealed:
            return False
        holder = read.item
        while isinstance(holder, t.Op) and holder.operator.wraps:
            holder = holder.args[0]
        is_me = isinstance(holder, t.Local) and holder.var is self._me
        is_own = holder.where.text == seats.where.text or is_me or holder.where.text == "owner"
        return {"nobody": True, "owner": not is_own, "others": is_me}.get(read.field.visible, False)

    def _public_too(self, node: t.Assign, label: str) -> Iterator[Problem]:
        """A roll or a choice that is stored whole is surely meant to be secret."""
        stored = node.value
        while isinstance(stored, t.Op) and (stored.operator.wraps or stored.operator is ops.LIST):
            stored = stored.args[0] if stored.args else t.Const(stored.where, stored.type, ())
        if isinstance(stored, t.Local) and self._flow.is_told(stored.var):
            message = (
                f"'{stored.var.name}' goes into the secret {label}, but is also used in public. "
                "So every log has the roll or choice that gave it."
            )
            yield _warning(stored.where, message)


def _tested_pile(move: t.Move, argument: t.Argument) -> t.Read | None:
    """The pile that the options come from, if it matters to a test which piece is picked."""
    source = argument.options
    is_tested = _looks_at(move.conditions, argument.var)
    while True:
        match source:
            case t.Each(name=t.Iteration.WHERE):
                is_tested |= _looks_at(source.body, source.var)
                source = source.source
            case t.Op(operator=ops.SLICE | ops.REVERSED):
                source = source.args[0]
            case t.Read() if is_tested and source.field.place == "pile":
                return source
            case _:
                return None


def _looks_at(test: object, var: t.Var) -> bool:
    """To count the picks, or to tell one from another, is not to look at them."""
    nodes, blind = list(t.walk(test)), set[t.Node]()
    kind = var.type.item_kind
    has_twins = kind is not None and any(len(item.pieces) > 1 for item in kind.items)
    for node in nodes:
        blind.update(t.operands(node, ops.COUNT, ops.TRUTH))
        compared = t.operands(node, ops.IDENTICAL, ops.EQUAL, ops.UNEQUAL)
        sides = [each if has_twins else t.unwrapped(each, ops.FACE) for each in compared]
        blind.update(sides if all(isinstance(each, t.Local) for each in sides) else ())
    return any(isinstance(n, t.Local) and n.var is var and n not in blind for n in nodes)


def _telling_names(actions: list[Action]) -> Iterator[Problem]:
    """Of actions that only set one secret to different constants."""
    first: dict[tuple[t.Rule, object], Action] = {}
    for action in (each for each in actions if not each.move.arguments):
        body = [each for each in action.rule.body if not isinstance(each, t.Let)]
        writes = [each for each in body if isinstance(each, t.Assign)]
        fields = {each.target.field for each in writes if isinstance(each.target, t.Read)}
        if len(writes) == len(body) and fields and all(each.is_hidden for each in fields):
            for phase, field in ((p, f) for p in action.phases for f in fields):
                if (other := first.setdefault((phase, field), action)) is not action:
                    message = (
                        f"Everyone sees whether a move is '{other.move.name}' or "
                        f"'{action.move.name}', which tells the secret {field.label}. "
                        "Make them one action with an argument."
                    )
                    yield _warning(action.rule.where, message)


def _is_reveal(node: t.Node) -> bool:
    return isinstance(node, t.Command) and node.name in _REVEALS and len(node.args) == 1


def _is_seen(node: t.Node) -> bool:
    """Whether the players may notice this statement."""
    if isinstance(node, t.Assign):
        target = node.target
        return isinstance(target, t.Read) and not target.field.is_hidden
    if isinstance(node, t.Command):
        return node.name is not t.Verb.TRACE
    return isinstance(node, t.Transfer | t.Perform | t.End | t.Ask)


def _subject(look: t.Expr) -> Hashable:
    return look.field if isinstance(look, t.Read) else look


def _holds_secret_pieces(holder: t.Var | t.Expr) -> bool:
    kind = holder.type.item_kind
    return kind is not None and kind.is_secret
