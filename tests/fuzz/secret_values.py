"""What a generated game with secret values has besides. Holes are as in `phrases.py`."""

# Who sees a field of each holder.
_SOME = '"[p1]"|players where it.level != 1|p2 if flag else none'
_NEAR = '"[owner, owner + 1]"|players where it.spot == owner.spot'
_OF_A_PLAYER = f"<owner|owner|others|nobody|{_NEAR}|{_SOME}>"

# Each is written after the line of the components that begins so.
FIELDS = {
    "keeper:": [f"lode: {{type: int, visible: <nobody|this.keeper|{_SOME}>}}"],
    "coins:": [
        f"stash: {{type: int, visible: {_OF_A_PLAYER}}}",
        f"is_sly: {{type: bool, visible: {_OF_A_PLAYER}<|, resets: round>}}",
        f"route: {{type: list of Cell, visible: {_OF_A_PLAYER}}}",
        f"cache: {{type: int by Colour, visible: {_OF_A_PLAYER}}}",
        f"sleeve: {{type: <zone|pile> of Card, visible: {_OF_A_PLAYER}}}",
    ],
    "pot:": [f"wanted: {{type: optional Card, visible: <nobody|{_SOME}>}}"],
}

# A secret that no rule assigns is refused.
DEAL = [
    "home.lode = roll(3)",
    "wanted = random(Card)",
    "for y in players:",
    "  y.stash = roll(4)",
    "  y.is_sly = roll(2) == 1",
    "  y.route = [random(Cell)]",
    "  y.cache[red] = roll(2)",
]

LEAVES = {
    "int": "me.stash|p2.stash|home.lode|me.cache[red]",
    "bool": "me.is_sly|p2.is_sly",
    "Card?": "wanted",
    "ints": "p1.cache",
    "Cards": "me.sleeve",
    "Cells": "me.route|p2.route",
    "place": "me.sleeve",
}

STATEMENTS = """
    <Player>.stash = <int> % 5 | me.stash += roll(3) | <Player>.is_sly = <bool> | wanted = <Card?>
    me.route = (me.route + [<Cell>])[-3:] | <Player>.cache[<Colour>] += 1 | <Cell>.lode = <int>
    reveal <int> | reveal <bool> to <Player> | reveal <ints> to <Players> | reveal <Player>.route
    reveal wanted to me | reveal <Player>.cache | reveal <Card?> to <Player> | reveal <Colour>
    reveal (<bool x:Card> for x in <Cards>) | reveal (<bool y:Player> for y in <Players>) to me
"""

# An action whose argument goes only into a secret.
ACTION = ["hoard:", "  in: play", "  args: {amount: 0..2}", "  do: me.stash = amount"]


def with_fields(components):
    for line in components.split("\n"):
        yield line
        yield from (f"      {each}" for each in FIELDS.get(line.split()[0], ()))
