"""Checks a whole spec, and reports all of its errors in one go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from playspec.dsl import first_player, visibility
from playspec.dsl.actions import Declared, check_action
from playspec.dsl.borrowing import settle_loans
from playspec.dsl.components import Components
from playspec.dsl.computed_fields import check_computed_fields
from playspec.dsl.expressions import Expressions
from playspec.dsl.extensions import declare_extensions, run_checks
from playspec.dsl.general_triggers import settle_general_triggers
from playspec.dsl.kind_rules import KindRules
from playspec.dsl.kinds import BOOL, INT, NONE, Type
from playspec.dsl.opening import add_closing, add_opening
from playspec.dsl.parameters import spelled
from playspec.dsl.parser import parse_formula
from playspec.dsl.phases import check_phase
from playspec.dsl.pools import spares_needed
from playspec.dsl.prompts import prompt_problems
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import EnoughProblems, Later, Names, Returns, Scope
from playspec.dsl.statements import check_condition, check_result, check_script
from playspec.dsl.teams import declare_teams, settle_teams
from playspec.dsl.tilings import check_data_stay
from playspec.dsl.tree import Rule
from playspec.dsl.triggers import check_trigger
from playspec.dsl.typenames import parse_type, read_parameters
from playspec.errors import Location, Problem, SpecError, error_at
from playspec.hooks.registry import Plugin
from playspec.model.parameters import Setting
from playspec.spec.merge import Spec
from playspec.spec.nodes import Map, Seq, Text, text_of


def check(
    spec: Spec,
    seats: int,
    parameters: dict[str, Text],
    plugins: list[Plugin],
    probes: Sequence[Text] = (),
) -> Rulebook:
    names, book = survey(spec, seats, parameters, plugins, probes)
    if names.problems:
        raise SpecError(*names.problems)
    return book


def survey(
    spec: Spec,
    seats: int,
    parameters: dict[str, Text],
    plugins: list[Plugin],
    probes: Sequence[Text] = (),
) -> tuple[Names, Rulebook]:
    """All that can be read of a spec, with its problems among the names."""
    try:
        checker = _Checker(spec, seats, plugins, parameters)
        book = checker.check(probes)
        spares = {} if checker.names.problems else checker.spares_needed()
        picking = checker.names.picks_first_player
        if spares or (picking and not checker.names.problems):
            checker = _Checker(spec, seats, plugins, parameters)
            checker.names.spares, checker.names.picks_first_player = spares, picking
            book = checker.check(probes)
    except EnoughProblems as enough:
        raise SpecError(*enough.problems) from None
    checker.names.problems.sort(key=lambda problem: checker.position(problem.where))
    return checker.names, book


def check_settings(
    spec: Spec, seats: int, parameters: dict[str, Text], plugins: list[Plugin]
) -> list[Setting]:
    """Checks the parameters and the components alone."""
    try:
        components = Components(spec, seats, plugins, parameters)
        components.check()
    except EnoughProblems as enough:
        raise SpecError(*enough.problems) from None
    if components.names.problems:
        raise SpecError(*components.names.problems)
    values = {name: later.get() for name, later in components.names.parameters.items()}
    texts = {str(name): text_of(node) for name, node in spec.root.entries("parameters")}
    return [
        Setting(str(name), spelled(each.type, each.value), texts[name], components.domains[name])
        for name, each in values.items()
    ]


class _Checker:
    def __init__(
        self, spec: Spec, seats: int, plugins: list[Plugin], parameters: dict[str, Text]
    ) -> None:
        self._spec, self._root, self._plugins = spec, spec.root, plugins
        self._components = Components(spec, seats, plugins, parameters)
        self.names = self._components.names
        self._book = book = Rulebook(seats, self.names.me, self.names.kinds)
        book.is_of_revision_1 = spec.sources.is_of_revision_1
        book.item_code, book.twins = self.names.item_code, self.names.twins
        book.warnings, book.uses = self.names.warnings, self.names.uses

    def position(self, where: Location | None) -> tuple[int, int]:
        """Sorts as the files are read: the game before its mods, and each from the top."""
        files = self._spec.sources.files
        if where is None or where.source not in files:
            return len(files), where.start if where else 0
        return files.index(where.source), where.start

    def spares_needed(self) -> dict[str, dict[str, int]]:
        return spares_needed(self.names, self._components.nodes)

    def check(self, probes: Sequence[Text]) -> Rulebook:
        names, book, root = self.names, self._book, self._root
        self._components.check()
        if not all(later.has_finished for later in names.items.values()):
            return book  # without its items, nearly every rule would seem wrong too
        book.parameters = {k: v.get() for k, v in names.parameters.items() if v.has_finished}
        book.domains = self._components.domains
        if names.picks_first_player:
            first_player.declare(names, names.picks_first_player)
        phases = self._declare(root, "phases", "phase")
        effects = self._declare(root, "effects", "effect")
        self._declare_values()
        declare_teams(names, book, root.section("scoring"), self._check_value)
        kinds = [
            KindRules(names, kind, node, self._components.drafts(kind))
            for kind, node in self._components.nodes.items()
        ]
        book.values += (rule for kind in kinds for rule in kind.values)
        actions = [(self._declare_action(each), each) for each in self._carried("actions")]
        names.item_actions = {(each.kind, each.name) for _, each in actions if each.kind}
        declare_extensions(names, self._spec, self._plugins)
        for later in names.bodies.values():
            with names.recovering():
                later.get()
        names.report(*prompt_problems(names, root))
        for rule, node in phases:
            book.phases[rule] = check_phase(names, rule, node)
        for rule, node in effects:
            scope = Scope(names).including(*rule.parameters)
            rule.guard = check_condition(scope, node.text("if"))
            rule.body = check_script(scope, node.text("do"))
            book.effects.append(rule)
        for kind in kinds:
            kind.check_effects()
            book.effects += kind.effects
        for rule, declared in actions:
            self._check_action(rule, declared)
        for declared in chain(self._carried("triggers"), *(kind.triggers() for kind in kinds)):
            with names.recovering():
                book.triggers.append(check_trigger(names, book, declared))
        book.triggers.sort(key=lambda each: (-each.priority, self.position(each.where)))
        settle_loans(names, book)
        self._check_resets()
        self._check_visibility()
        for board in names.kinds.values():
            with names.recovering():
                check_data_stay(board)
        if not names.problems:  # a rule with an error may be the one that sets a field
            self._components.check_columns()
        self._check_reports(probes)
        if not names.problems:
            check_computed_fields(names, book, root.section("layout"), self._check_value)
        self._check_flow([declared for _, declared in actions])
        if not names.problems:
            settle_teams(names, book)
            if names.first_player:
                first_player.settle(names, book, root.section("layout"))
            settle_general_triggers(names, book)
            add_opening(names, book, self._components.decks.deal(book))
            add_closing(names, book)
        run_checks(names, self._spec, self._plugins)
        return book

    def _declare(self, parent: Map, section: str, role: str) -> list[tuple[Rule, Map]]:
        declared = []
        for name, node in parent.entries(section):
            with self.names.recovering():
                self.names.declare(name, None, in_code=role != "phase" or name == "game")
                rule = Rule(str(name), role, name.where, read_parameters(self.names, node))
                if type_ := node.text("type"):
                    rule.result = parse_type(self.names, type_)
                self.names.globals[name] = rule
                declared.append((rule, node))
        return declared

    def _declare_values(self) -> None:
        values = self._declare(self._root, "values", "value")
        lines = self._declare(self._root.section("scoring"), "lines", "value")
        for rule, _ in lines:
            rule.result = INT
            self._book.lines.append(rule)
        for rule, node in values + lines:
            work = partial(self._check_value, rule, node.get("is"))
            self.names.bodies[rule] = Later(Text(rule.name, rule.where), work)
            self._book.values.append(rule)

    def _check_value(self, rule: Rule, node: object) -> None:
        if not isinstance(node, Text | Seq):
            raise error_at(
                rule.where, f"'{rule.name}' needs 'is': what it works out.", "missing-key"
            )
        returns = Returns(rule, is_declared=rule.result is not None)
        scope = Scope(self.names, pure="a value", returns=returns).including(*rule.parameters)
        rule.body = check_result(scope, node)
        is_typed = not rule.result or NONE not in (rule.result, rule.result.element)
        if rule.role in ("value", "computed") and not is_typed:
            raise error_at(
                rule.where, f"Give '{rule.name}' a 'type': it cannot be worked out.", "wrong-type"
            )

    def _carried(self, section: str) -> Iterator[Declared]:
        for name, node in self._root.entries(section):
            yield Declared(name, node)
        for kind, kind_node in self._components.nodes.items():
            for draft in self._components.drafts(kind):
                rules = {name: n for node in draft.nodes for name, n in node.entries(section)}
                for name, node in rules.items():
                    yield Declared(name, node, kind, (draft.item,), kind_node)

    def _declare_action(self, declared: Declared) -> Rule:
        rule = Rule(declared.full_name, "action", declared.name.where)
        if declared.kind is None:
            with self.names.recovering():
                self.names.declare(declared.name, rule, in_code=False)
        return rule

    def _check_action(self, rule: Rule, declared: Declared) -> None:
        try:
            self._book.actions.append(check_action(self.names, rule, declared))
        except SpecError as error:
            self.names.problems += error.problems
            self.names.globals[rule.name] = None

    def _check_resets(self) -> None:
        for field, node in self._components.field_nodes.items():
            for name in node.texts("resets"):
                with self.names.recovering():
                    if field.place:
                        raise error_at(
                            name.where,
                            "A place cannot reset. Move its pieces out.",
                            "not-allowed-here",
                        )
                    phase = self.names.rule(name, name.where, "phase")
                    self._book.phases[phase].resets.append(field)
                    field.is_written = True

    def _check_visibility(self) -> None:
        is_all_read = not self.names.problems  # or a rule with an error may be the one that assigns
        for field, node in self._components.field_nodes.items():
            if isinstance(visible := node.get("visible"), Text | Seq):
                with self.names.recovering():
                    if field.visible == visibility.SOME:
                        audience = visibility.check_audience(self.names, field, visible)
                        self._book.audiences[field] = audience
                    if is_all_read:
                        visibility.check_can_be_secret(field, visible)

    def _report(self, name: Text, role: str, node: object, type_: Type | None) -> Rule:
        rule = Rule(str(name), role, name.where, result=type_)
        with self.names.recovering():
            self._check_value(rule, node)
        return rule

    def _check_reports(self, probes: Sequence[Text]) -> None:
        book, scoring = self._book, self._root.section("scoring")
        for name, node in self._root.entries("invariants"):
            book.invariants.append(self._report(name, "invariant", node.get("is"), BOOL))
        for name, node in self._root.entries("metrics"):
            book.metrics.append(self._report(name, "metric", node.get("is"), INT))
        book.ties = [self._report(text, "tie-break", text, INT) for text in scoring.texts("ties")]
        book.estimates = [self._report(t, "estimate", t, INT) for t in scoring.texts("estimate")]
        book.probes = [self._report(text, "expectation", text, None) for text in probes]
        for lowest, title in scoring.section("titles").pairs():
            with self.names.recovering():
                score = Expressions(Scope(self.names)).number(parse_formula(lowest))
                book.titles.append((score, str(title)))
        book.titles.sort()

    def _check_flow(self, actions: list[Declared]) -> None:
        problems, phases = self.names.problems, self._book.phases
        main = self.names.globals.get("main")
        if "main" not in self._root.section("phases"):
            where = self._root.section("phases").where
            problems.append(
                Problem(
                    "A game needs a phase named 'main', where play begins.", where, "missing-key"
                )
            )
        elif isinstance(main, Rule) and main.parameters:
            problems.append(
                Problem("The phase 'main' takes no arguments.", main.where, "wrong-arguments")
            )
        for action in self._book.actions:
            asking = [phases[rule] for rule in action.phases]
            if action.move.name == "pass" and any(phase.optional for phase in asking):
                message = "An optional phase has the move 'pass' already. Pick another name."
                problems.append(Problem(message, action.rule.where, "bad-name"))
        for text in (text for declared in actions for text in declared.node.texts("in")):
            rule = self.names.globals.get(text)
            if isinstance(rule, Rule) and rule in phases and phases[rule].script is not None:
                message = f"The phase '{text}' has 'do' or 'steps', so it asks for no action."
                problems.append(Problem(message, text.where, "not-allowed-here"))
