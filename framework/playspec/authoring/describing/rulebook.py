"""A game's rulebook, for its players: its texts in the order of play, with no code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from playspec.authoring.describing import common
from playspec.authoring.describing.box import box_entries, secrets
from playspec.authoring.describing.document import Entry
from playspec.engine.blueprint import as_code
from playspec.model.game import Model
from playspec.model.prose import capitalised, listed, sentences, spoken
from playspec.model.rules import Rule

_ENDS = {
    "win": "The game can be won here.",
    "lose": "A player can lose here.",
    "end": "The game can end here.",
}
_MOST_NAMED = 5  # fields that a rule with no text is said to change


def rulebook(model: Model, mods: Mapping[str, str]) -> Entry:
    """`mods` has the text of each mod, whether it is loaded or not."""
    return _Writer(model).write(mods)


def untold(model: Model) -> list[str]:
    """The rules that do, end or decide something, and have no text to say what."""
    rules = model.with_role("phase", "action")
    silent = (each for each in rules if not each.item and not model.prose(each.text))
    names = [each.name for each in silent if {"do", "until"} & each.written.keys()]
    return names + ["scoring"] * bool(model.scoring.ties and not model.prose(model.scoring.text))


def _heading(name: str) -> str:
    return capitalised(spoken(name))


class _Writer:
    def __init__(self, model: Model) -> None:
        self._model, self._phases = model, {rule.name: rule for rule in model.with_role("phase")}
        self._told: set[str] = set()  # phases and actions, which are given in full only once

    def write(self, mods: Mapping[str, str]) -> Entry:
        model, main = self._model, self._phases["main"]
        is_a_list = "steps" in main.written and not main.written.keys() - {"steps", "prompt"}
        steps = list(main.phases) if is_a_list else ["main"]
        start = next((at for at, name in enumerate(steps) if self._is_play(name)), 0)
        set_up, play = (
            [e for n in part for e in self._phase(n)] for part in (steps[:start], steps[start:])
        )
        reached = (each.name for each in model.reached_from(main) if each.role == "phase")
        others = [e for n in reached if n not in {"main", *self._told} for e in self._phase(n)]
        sections = [
            Entry("Set-up", self._starts(), inner=set_up),
            Entry("How to play", model.prose(main.text) * is_a_list, inner=play + others),
            Entry("Winning and losing", self._aim(), inner=list(self._ends())),
            Entry("The rules in detail", inner=list(self._details())),
            Entry("What you can see", inner=list(secrets(model))),
            Entry("Cards and pieces", inner=list(box_entries(model))),
            Entry(
                "Mods in use",
                inner=[Entry(name, model.prose(mods.get(name))) for name in model.mods],
            ),
            Entry("Settings", inner=list(self._settings())),
            Entry(
                "Mods that can be added",
                inner=[
                    Entry(name, model.prose(text))
                    for name, text in mods.items()
                    if name not in model.mods
                ],
            ),
            Entry(
                "Stand-ins, not the published data",
                inner=[
                    Entry(name, model.prose(text)) for name, text in common.stand_ins(model).items()
                ],
            ),
        ]
        name = model.layout.title or model.name
        return common.document_of(model, name, model.prose(model.text), sections)

    # Play

    def _starts(self) -> str:
        model = self._model
        fields = (each for each in model.fields if each.holder == "Player" and each.has_figures)
        shown = (each for each in fields if model.layout.field(each).display != "hidden")
        starts = [
            f"{model.layout.label_of(each)} {each.starts[0]}"
            for each in shown
            if isinstance(each.starts[0], int)
            and each.starts[0]
            and len(set(each.starts[: model.seats])) == 1
        ]
        return f"Each player starts with: {listed(starts)}." * bool(starts)

    def _is_play(self, name: str, met: frozenset[str] = frozenset()) -> bool:
        """Whether it goes round and round, as no set-up does."""
        phase = self._phases[name]
        inner = (each for each in phase.phases if each not in met)
        is_repeated = bool({"until", "repeat"} & {*phase.written})
        return is_repeated or any(self._is_play(each, met | {name}) for each in inner)

    def _phase(self, name: str) -> Iterator[Entry]:
        """One that only groups others gives way to them."""
        if name in self._told:
            yield Entry(_heading(name), "As above.")
            return
        self._told.add(name)
        phase = self._phases[name]
        actions = [each for each in self._model.with_role("action") if name in each.phases]
        begun = phase.phases if "steps" in phase.written else dict.fromkeys(phase.phases)
        inner = [entry for each in begun for entry in self._phase(each)]
        inner += (self._action(each) for each in actions if not each.item)
        choice = "Do one of these" * (len(actions) > 1 or (phase.is_optional and bool(actions)))
        choice = choice and choice + (", or pass." if phase.is_optional else ".")
        by_cards = "Some cards give further moves here." * any(each.item for each in actions)
        said = self._said(phase) if "do" in phase.written else self._model.prose(phase.text)
        text = sentences(said, *self._manner(phase), choice, by_cards)
        if text:
            yield Entry("The game" if name == "main" else _heading(name), text, inner=inner)
        else:
            yield from inner

    def _manner(self, phase: Rule) -> Iterator[str]:
        written = phase.written
        if written.get("turns", "").startswith(("players", "clockwise")):
            yield "Take turns."
        if "together" in written:
            yield "Choose at the same time, in secret."
        if "race" in written:
            yield "There are no turns: the quickest moves."
        if (laps := self._number(written.get("repeat", ""))) and laps > 1:
            yield f"This is played {laps} times."
        if milliseconds := self._number(written.get("deadline", "")):
            yield f"You have {milliseconds / 1000:g} seconds."

    def _number(self, code: str) -> int | None:
        value = self._model.value_of(code) if code in self._model.parameters else code
        return int(value) if str(value).isdecimal() else None

    def _action(self, rule: Rule) -> Entry:
        is_told = rule.name in self._told
        self._told.add(rule.name)
        limit = f"At most {spoken(rule.written['limit'])}." if "limit" in rule.written else ""
        text = "As above." if is_told else sentences(self._said(rule), limit)
        called = (self._model.rules[each] for each in rule.footprint.calls if not is_told)
        begun = [
            entry for each in called if each.role == "phase" for entry in self._phase(each.name)
        ]
        return Entry(_heading(rule.own_name), text, inner=begun)

    def _said(self, rule: Rule) -> str:
        """Its text, or else what little can be said of it without its code."""
        if text := self._model.prose(rule.text):
            return text
        fields = {field.label: field for field in self._model.fields}
        changed = (fields.get(label) for label in rule.footprint.writes)
        shown = [f for f in changed if f and self._model.layout.field(f).display != "hidden"]
        # A move might take a piece from anywhere, so only the places that it names are sure.
        words = set(re.findall(r"\w+", " ".join(rule.written.values())))
        sure = (field for field in shown if not field.place or field.name in words)
        names = [*dict.fromkeys(spoken(field.name) for field in sure)][:_MOST_NAMED]
        picks = [f"the {spoken(name)}" for name in rule.options]
        called = (self._model.rules[each] for each in rule.footprint.calls)
        steps = [spoken(e.name) for e in called if e.role == "effect" and e.name in words]
        return sentences(
            f"Choose {listed(picks)}." * bool(picks),
            f"{capitalised(listed(steps))}." if steps else "",
            f"It changes {listed(names)}{', by chance' * rule.footprint.rolls}." * bool(names),
        )

    def _details(self) -> Iterator[Entry]:
        for rule in self._model.with_role("trigger", "effect", "value"):
            text = self._said(rule) if rule.role == "trigger" else self._model.prose(rule.text)
            if text and not rule.item and not _decides(rule):
                yield Entry(_heading(rule.own_name), text)

    # The end

    def _aim(self) -> str:
        scoring, usual = self._model.scoring, "The most points win." * self._model.is_won_on_points
        last, teams = common.last_standing(self._model), common.fixed_teams(self._model)
        shared = common.SHARED_POINTS * bool(scoring.teams)
        ties = ", then ".join(dict.fromkeys(map(_tie_break, scoring.ties)))
        usual = sentences(usual, f"A tie is decided by {ties}." * bool(ties))
        return sentences(self._model.prose(scoring.text) or usual, last, teams, shared)

    def _ends(self) -> Iterator[Entry]:
        for rule in filter(_decides, self._model.rules):
            reasons = [each[5:].rstrip(".") for each in rule.footprint.ends if each[5:]]
            usual = _ENDS[rule.footprint.ends[0].partition(" ")[0]] * (not reasons)
            lost = f"It is a loss if: {listed(reasons, 'or')}." * bool(reasons)
            yield Entry(
                _heading(rule.own_name), sentences(self._model.prose(rule.text) or usual, lost)
            )
        lines = self._model.with_role("line")
        if plain := [spoken(rule.own_name) for rule in lines if not self._model.prose(rule.text)]:
            yield Entry("Points", f"For {listed(plain)}.")
        for rule in (each for each in lines if self._model.prose(each.text)):
            yield Entry(f"Points for {spoken(rule.own_name)}", self._model.prose(rule.text))
        yield from common.titles(self._model)

    def _settings(self) -> Iterator[Entry]:
        for name, each in self._model.parameters.items():
            value = spoken(as_code(self._model.value_of(name))).strip("[]")
            yield Entry(f"{_heading(name)} ({value})", self._model.prose(each.text))


def _tie_break(code: str) -> str:
    """In words, if it is only a number or a count."""
    if not (found := re.fullmatch(r"(-?) *(count\()?(?:me\.)?(\w+)\)?", code)):
        return "a further rule"
    return f"the {'least' if found[1] else 'most'} {'in ' * bool(found[2])}{spoken(found[3])}"


def _decides(rule: Rule) -> bool:
    return bool(rule.footprint.ends)
