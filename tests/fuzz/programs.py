"""Writes a well-typed game from a seed: phases, actions, effects, values, triggers and secrets."""

import random
import re

from fuzz import phrases, secret_values

BOARDS = [
    ("grid: {columns: 3, rows: 3}", "a1", "c2", "north|east|southwest"),
    ("grid: {columns: 9, rows: 8, without: [b2]}", "a1", "i8", "north|west|northeast"),
    ("hex: {columns: 3, rows: 2}", "b1", "c2", "north|southeast"),
    ("track: 0..5", 'Cell."0"', 'Cell."4"', "forward|backward"),
    ("ring: 1..4", 'Cell."1"', 'Cell."3"', "forward|backward"),
]

COMPONENTS = """\
playspec: 1
name: generated
players: <2|3>
parameters:
  size: <1|2|3>
  home: {home}
  goal: {goal}
components:
  Colour: {{items: [red, blue, green]}}
  Cell:
    {board}
    fields:
      height: int
      keeper: optional Player
      heap: <zone|pile> of Card
  Player:
    fields:
      hand: {{type: <zone|pile> of Card, visible: <owner|owner|everyone>}}
      held: {{type: slot of Card, visible: <owner|everyone|nobody>}}
      coins: int = 2
      level: {{type: 0..5 = 1<|, resets: round>}}
      stock: int by Colour
      spot: Cell = home
  Table:
    fields:
      deck: {{type: pile of Card, visible: <nobody|top|everyone><|, refills_from: discard>}}
      discard: {{type: pile of Card, visible: <top|everyone>}}
      market: zone of Card
      pot: int
      flag: bool
      chosen: optional Card
      history: list of int
  Card:
    active_in: <Player.hand|[Player.held, market]|anywhere>
    fields: {{rank: int, colour: Colour, wear: int}}
    items:
      ace: {{rank: 1, colour: red, copies: <1|3>}}
      two: {{rank: 2, colour: blue, copies: <1|2|4>}}
      three: {{rank: 3, colour: blue}}
      four: {{rank: 4, colour: red}}
      five: {{rank: 5, colour: green, copies: <1|1|70>}}
      king:
        rank: 9
        colour: green
        copies: <1|2>"""

DEAL = ["move Card to deck", "shuffle deck", "for y in players: move 2 from deck to y.hand"]
HOOKS = [
    ("before: Player.coins", {"item": "Player", "old": "int", "new": "int"}),
    ("after: pot", {"old": "int", "new": "int"}),
    ("instead_of: Cell.height", {"item": "Cell", "new": "int"}),
    ("enters: Player.hand", {"piece": "Card", "item": "Player"}),
    ("leaves: deck", {"piece": "Card"}),
    ("enters: market", {"piece": "Card"}),
]


def write_program(seed, slips=0.0):
    """`slips` is the share of holes that get something else, to probe the type checker.

    Every third seed has secret values.
    """
    return "\n".join(_Writer(seed, slips).game()) + "\n"


def _indented(lines, levels=1):
    return ["  " * levels + line for line in lines]


def _block(key, lines):
    return [f"{key}: |", *_indented(lines)]


class _Writer:
    """`seen` maps each local to its type. A rule calls only those written before it."""

    def __init__(self, seed, slips):
        self.dice, self.slips = random.Random(seed), slips
        self.board, self.home, self.goal, ways = self.dice.choice(BOARDS)
        self.leaves = phrases.LEAVES | {"way": ways}
        self.wears = self.chance(0.4)  # a field that changes makes copies differ
        self.names = (f"n{number}" for number in range(10_000))
        self.calls = {}
        self.statements = []
        self.hooks = list(HOOKS)
        self.modifiable = []
        self.has_secrets = seed % 3 == 2
        if self.has_secrets:
            self.leaves |= {k: f"{self.leaves[k]}|{v}" for k, v in secret_values.LEAVES.items()}
            self.statements += [self.one_of(secret_values.STATEMENTS) for _ in range(8)]

    def chance(self, share):
        return self.dice.random() < share

    def one_of(self, text):
        return self.dice.choice([each.strip() for each in re.split(r"[|\n]", text) if each.strip()])

    def fill(self, template, seen, depth=2):
        def hole(found):
            type_, *bound = found[1].split()
            return self.expression(type_, seen | dict(b.split(":") for b in bound), depth)

        return re.sub(r"<(\w[\w?: ]*)>", hole, template)

    def expression(self, type_, seen, depth):
        if self.slips and self.chance(self.slips):
            if self.chance(0.6):
                return self.one_of(phrases.ODDITIES)
            type_ = self.dice.choice(list(phrases.LEAVES))
        fitting = [name for name, each in seen.items() if type_ in (each, f"{each}?")]
        if fitting and self.chance(0.45):
            return self.dice.choice(fitting)
        if depth <= 0 or type_ not in phrases.FORMS or self.chance(0.3):
            return self.one_of(self.leaves[type_])
        forms = phrases.FORMS[type_]
        if type_ in self.calls and self.chance(0.2):
            forms = self.calls[type_]
        elif type_ in phrases.RISKY and self.chance(0.01):
            forms = phrases.RISKY[type_]
        return self.fill(self.one_of(forms), seen, depth - 1)

    def code(self, key, template, seen, share=1.0):
        return _block(key, [self.fill(template, seen)]) if self.chance(share) else []

    def script(self, seen, depth=2):
        seen = dict(seen)
        return [
            line for _ in range(self.dice.randint(1, 3)) for line in self.statement(seen, depth)
        ]

    def statement(self, seen, depth):
        name, roll = next(self.names), self.dice.random()
        if roll < 0.12:
            type_ = self.dice.choice(list(phrases.SPELLED))
            lines = [self.fill(f"let {name}: {phrases.SPELLED[type_]} = <{type_}>", seen)]
            seen[name] = type_
            if type_ in ("ints", "Cards") and self.chance(0.5):
                lines += [self.fill(f"repeat <int> % 4: {name} += <{type_}>", seen)]
            return lines + [self.fill(f"{name} = <{type_}>", seen)] * self.chance(0.3)
        if roll < 0.4 and depth:
            return self.compound(name, seen, depth - 1)
        if roll < 0.55 and self.statements:
            return [self.fill(self.dice.choice(self.statements), seen)]
        if roll > 0.96:
            ending = self.one_of(phrases.ENDINGS + "| end round | end round")
            return [self.fill(f"if <int> == 3: {ending}", seen)]
        line = self.fill(self.one_of(phrases.STATEMENTS), seen)
        return ["pot += 1" if "wear" in line and not self.wears else line]

    def compound(self, name, seen, depth):
        def under(head, bound=None):
            return [self.fill(head, seen), *_indented(self.script(seen | (bound or {}), depth))]

        if self.chance(0.1):
            return under(self.one_of("as <Player>:|as <Players>:"))
        match self.dice.randrange(6):
            case 0:
                return under("if <bool>:")
            case 1:
                return under("if <bool>:") + under("elif <bool>:") + under("else:")
            case 2:
                type_ = self.one_of("int|Card|Player|Cell")
                return under(f"for {name} in <{type_}s>[:3]:", {name: type_})
            case 3:
                return under("repeat <int> % 3:")
            case 4:
                loop = under(f"while {name} < 2 and <bool>:")
                return [f"let {name} = 0", loop[0], f"  {name} += 1", *loop[1:]]
        options, type_ = self.dice.choice(phrases.OPTIONS)
        options = self.fill(options, seen)
        question = self.fill(self.one_of("choose|<Player> choose"), seen)
        many, _, source = options.rpartition(" from ")
        asking = f"{question} {many} {name} from {source}"
        return [f"if {source}:", *_indented([asking, *self.script(seen | {name: type_}, depth)])]

    def signature(self):
        """A new rule's name, its arguments, a call of it, and its `args` line."""
        name = next(self.names)
        types = self.dice.sample(list(phrases.SPELLED), self.dice.randrange(3))
        seen = {next(self.names): type_ for type_ in types}
        spelled = ", ".join(f"{each}: {phrases.SPELLED[type_]}" for each, type_ in seen.items())
        call = f"{name}({', '.join(f'<{type_}>' for type_ in types)})"
        return name, seen, call, [f"args: {{{spelled}}}"] * bool(seen)

    def hook(self, name, seen):
        self.hooks += [(f"{when}: {name}", seen) for when in ("before", "after", "instead_of")]

    def value(self):
        name, seen, call, lines = self.signature()
        type_ = self.dice.choice(list(phrases.SPELLED))
        body = [f"<{type_}>"]
        if self.chance(0.4):
            body = [f"for x in <Cards>: \n  if <bool x:Card>: return <{type_} x:Card>"]
            body.append(f"return <{type_}>")
        body = self.fill("\n".join(body), seen).split("\n")
        self.calls[type_] = f"{self.calls.get(type_, '')}|{call if seen else name}"
        self.calls[type_] += f"|<Player>.{call if seen else name}"
        self.modifiable.append((name, seen | {"result": type_}))
        lines += [f"type: {phrases.SPELLED[type_]}", *_block("is", body)]
        return [f"{name}:", *_indented(lines)]

    def effect(self):
        name, seen, call, lines = self.signature()
        self.hook(name, seen)
        script = self.script(seen)
        if self.chance(0.2):
            script += ["if roll(3) == 1:", f"  {self.fill(call, seen)}"]
        self.statements += [call, call, f"<Player>.{call}"]
        lines += self.code("if", "<bool>", seen, 0.2) + _block("do", script)
        return [f"{name}:", *_indented(lines)]

    def arguments(self, key, seen):
        lines = []
        for _ in range(self.dice.randrange(3)):
            name, (options, type_) = next(self.names), self.dice.choice(phrases.OPTIONS)
            lines += self.code(name, options, seen)
            seen[name] = type_
        return [f"{key}:", *_indented(lines)]

    def action(self, phase, is_carried=False):
        name, seen = next(self.names), {"this": "Card"} if is_carried else {}
        lines = [
            f"in: {phase}",
            *self.arguments("args", seen),
            *self.code("if", "<bool>", seen, 0.4),
        ]
        lines += ["limit: 2 per round"] * self.chance(0.2) + _block("do", self.script(seen))
        if self.chance(0.15):
            lines += [*self.code("mistake", "<bool>", seen), "if_mistake: me.coins -= 1"]
        if not is_carried:
            self.hook(name, seen)
            self.modifiable.append((name, seen | {"result": "bool"}))
        return [f"{name}:", *_indented(lines)]

    def asking(self, name):
        style = self.one_of("turns|turns|turns|together|race")
        lines = self.code(style, self.one_of("players|players|<Players>"), {})
        lines += ["optional: true"] * self.chance(0.3) + ["repeat: 2"] * self.chance(0.2)
        lines += self.code("if", "<bool>", {}, 0.1) + ["if_stuck: pot += 1"] * self.chance(0.95)
        lines += self.code("skip_if", "<bool>", {}, 0.2 * (style == "turns"))
        if style != "together" and self.chance(0.2):
            lines += ["deadline: 800", *_block("if_late", self.script({}, 0))]
        self.hook(name, {})
        return [f"{name}:", *_indented(lines)]

    def trigger(self, is_carried=False):
        own = {"this": "Card"} if is_carried else {}
        if self.chance(0.25):
            target, seen = self.dice.choice(self.modifiable)
            calls, self.calls = self.calls, {}  # else a value could depend on itself
            lines = [f"modifies: {target}", *self.code("is", f"<{seen['result']}>", seen | own)]
            self.calls = calls
            return [f"{next(self.names)}:", *_indented(lines)]
        hook, seen = self.dice.choice(self.hooks)
        seen, lines = seen | own, [hook, f"priority: {self.dice.randrange(2)}"]
        lines += self.arguments("offer", seen) if self.chance(0.3) else []
        lines += self.code("if", "<bool>", seen, 0.4) + ["limit: 1 per round"] * self.chance(0.3)
        return [f"{next(self.names)}:", *_indented(lines + _block("do", self.script(seen, 1)))]

    def game(self):
        def several(write, most):
            return [line for _ in range(self.dice.randint(1, most)) for line in write()]

        has_teams, extras = self.chance(0.3), [phrases.DECKS] * self.chance(0.2)
        if self.chance(0.3):
            self.statements += [self.one_of(phrases.POOLS) for _ in range(3)]
        if self.chance(0.15):
            extras.append(phrases.TRADING)
            self.statements += ["run haggle(<Player>)"] * 2
        if has_teams:
            self.calls["Players"] = "team_of(<Player>)"
        values, effects = several(self.value, 2), several(self.effect, 2)
        values += [f"seen: times_seen({', '.join(self.dice.sample(phrases.POSITION.split(), 2))})"]
        phases = self.asking("reply") + self.asking("play")
        actions = self.action("reply")
        self.statements += ["run reply", "if can(reply): run reply"]
        actions += several(lambda: self.action("play"), 2)
        carried = ["actions:", *_indented(self.action("play", True))] * self.chance(0.4)
        if carried:
            power = carried[1].strip(" :")
            self.statements += [f"<Card>.{power}()", f"flag = can(<Card>.{power})"]
        carried += ["triggers:", *_indented(self.trigger(True))] * self.chance(0.5)
        actions += secret_values.ACTION * self.has_secrets
        deal = DEAL + secret_values.DEAL * self.has_secrets
        phases += ["main: {steps: [deal, rounds]}", *_block("deal", deal)]
        phases += ["rounds: {steps: [round], repeat: 3}", "round: {steps: [play, upkeep]}"]
        phases += _block("upkeep", self.script({}))
        scoring = ["lines:", *_indented(self.code("points", "me.coins + <int>", {}))]
        scoring += ["ties: [count(me.hand)]"]
        scoring += [f"teams: {self.one_of(phrases.TEAMS)}"] * has_teams
        scoring += ["last_standing: true"] * self.chance(0.3)
        head = COMPONENTS.format(board=self.board, home=self.home, goal=self.goal)
        head = "\n".join(secret_values.with_fields(head)) if self.has_secrets else head
        yield re.sub(r"<([^<>]*)>", lambda found: self.dice.choice(found[1].split("|")), head)
        yield from _indented(carried, 4)
        yield from extras
        sections = {"values": values, "effects": effects, "phases": phases, "actions": actions}
        sections |= {"triggers": several(self.trigger, 3), "scoring": scoring}
        for key, lines in sections.items():
            yield from (f"{key}:", *_indented(lines))
