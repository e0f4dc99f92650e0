"""The language as typed templates. `<int>` is a hole for any int, and `<bool it:Card>` a hole that
also sees `it`. A type that ends in `?` may be none, and one that ends in `s` is a collection."""

LEAVES = {
    "int": "0|1|2|3|7|(-2)|size|pot|me.coins|me.level|count(deck)|p2.coins|count(me.hand)",
    "bool": "true|false|flag|(pot > 2)|(me == p1)|(me.coins < 3)|any(me.hand)",
    "Card": "ace|two|king",
    "Card?": "first(me.hand)|me.held|first(deck)|chosen|last(market)|first(discard)",
    "Colour": "red|blue|green",
    "Player": "me|me|p1|p2",
    "Cell": "home|goal|me.spot",
    "ints": "(1..3)|[2, 0, 2]|me.stock|history|(0..me.level)",
    "Cards": "me.hand|me.hand|deck|market|discard|p2.hand|Card",
    "Players": "players|players|clockwise(me)|[p1]|[p2, p1]",
    "Cells": "Cell|neighbours(home)|around(me.spot)",
    "place": "me.hand|market|discard|deck|p2.hand|me.spot.heap",
}

FORMS = {
    "int": """
        (<int> + <int>) | (<int> - <int>) | (<int> * <int>) | (<int> // max(1, <int>))
        (<int> % 5) | (<int> // -3) | (<int> % -4) | (<int> + <bool>) | min(<int>, <int>)
        max(<int>, <int>, <int>) | (<int> if <bool> else <int>) | (<int> or <int>)
        count(<Cards>) | count(<Players>) | count(<Cells>) | count(<ints>) | sum(<ints>)
        first(<ints>) | last(<ints>) | max(<ints>) | min(<ints> by <int it:int>)
        <Card>.rank | <Player>.coins | <Player>.stock[<Colour>] | <Cell>.height
        seen
        distance(<Cell>, <Cell>) | (<ints> + [1, 2])[-2] | sum(<bool x:Card> for x in <Cards>)
    """,
    "bool": """
        (<int> < <int>) | (<int> >= <int>) | (<int> == <int>) | (<int> <= <int> < <int>)
        (<bool> and <bool>) | (<bool> or <bool>) | (not <bool>) | (not <Cards>) | (not <Card?>)
        (<Card?> == <Card?>) | (<Card> < <Card>) | (<Player> != <Player>) | (<Card?> in <Cards>)
        (<int> in <ints>) | (<Player> not in <Players>) | (<Cell> in <Cells>) | (<ints> == <ints>)
        (<Cards> != <Cards>) | any(<bool x:Card> for x in <Cards>) | (<Colour> == <Colour>)
        all(<bool y:Player> for y in <Players>) | (<Cell>.keeper == <Player>)
        any(<Cards y:Player> for y in <Players>) | all(<ints x:Card> for x in <Cards>)
        (<Card?> is <Card?>) | any(x is not <Card> for x in <Cards>) | (<Player> is not me)
        any(owner_of(x) == <Player> for x in <Cards>) | any(count(place_of(x)) > 1 for x in market)
    """,
    "Card": "name_of(<Card>) | (<Card?> or <Card>) | (<Card> if <bool> else <Card>)",
    "Card?": """
        first(<Cards>) | last(<Cards>) | max(<Cards> by <int it:Card>) | min(<Cards>)
        <Player>.held | (<Card?> or <Card?>) | (<Card?> if <bool> else none)
    """,
    "Colour": "<Card>.colour | max(Colour by <int it:Colour>)",
    "Player": """
        (<Player> + 1) | (me - <int>) | (first(<Players>) or me) | (<Cell>.keeper or me)
        (max(<Players> by <int it:Player>) or p1)
    """,
    "Cell": "(first(<Cells>) or home) | ((<Cell> + <way>) or goal) | <Player>.spot",
    "ints": """
        [<int>, <int>] | (<ints> + <ints>) | (<ints> - <ints>) | (<ints> where <bool it:int>)
        (<ints> while <bool it:int>) | (<int x:Card> for x in <Cards>) | sorted(<ints>)
        reversed(<ints>) | distinct(<ints>) | <ints>[:2] | <ints>[(<int>):] | (1..min(<int>, 4))
        (<int n:int y:Player> for y in <Players> for n in 1..2) | <Player>.stock
    """,
    "Cards": """
        (<Cards> where <bool it:Card>) | (<Cards> where <bool it:Card>) | <Player>.hand
        (<Cards> while <bool it:Card>) | (<Cards> + <Cards>) | (<Cards> - <Cards>)
        <Cards>[<Card>] | <Cards>[:2] | <Cards>[-2:] | reversed(<Cards>) | distinct(<Cards>)
        sorted(<Cards> by <int it:Card>, it.rank) | (<Cards> or <Cards>) | <Cell>.heap
        (x for y in <Players> for x in y.hand) | (<Cards> if <bool> else <Cards>)
    """,
    "Players": """
        (<Players> where <bool it:Player>) | clockwise(<Player>) | reversed(<Players>)
        sorted(<Players> by <int it:Player>) | (<Players> - [me]) | [<Player>]
    """,
    "Cells": """
        (<Cells> where <bool it:Cell>) | neighbours(<Cell>) | ray(<Cell>, <way>) | groups(<Cells>)
        connected(<Cell>, <Cells>) | (<Cells> - <Cells>) | (<Cells> while <bool it:Cell>)
        neighbours(<Cells>) | (<Cells> + <way>) | connected(<Cell>, <Cells> by <Cells it:Cell>)
    """,
    "place": "<Player>.hand | <Cell>.heap",
}

# Each may well fault, which must happen alike in every build.
RISKY = {
    "int": "(<int> // <int>) | sorted(<ints>)[<int> + 0] | <Card?>.rank | (<int> * 2147483647)",
    "Card": "<Cards>[1]",
}

ODDITIES = """
    none | [] | [] | [none] | [none, ace] | nobody | Table | Player | Direction | north
    first([]) | max([]) | [me.held] | (x for x in []) | (none for x in deck) | ([] + []) | (1..0)
    2147483647 | (-2147483647 - 1) | [true] | place_of(ace) | place_of(me) | (me.level or 9)
    (none if flag else none) | (none or none) | ([] or deck) | sorted([]) | owner_of(red) | me.held
    first(Direction) | (deck where false) | Card[:0] | Table.pot | (0..99999) | can(play)
    Colour | true | [me.level]
"""

STATEMENTS = """
    pot += <int> | pot = <int> % 9 | <Player>.coins += <int> | me.coins -= 1 | flag = <bool>
    me.level = <int> % 6 | <Player>.stock[<Colour>] += <int> | chosen = <Card?>
    history = (history + [<int>])[-4:] | me.spot = <Cell> | <Cell>.keeper = <Player>
    <Cell>.height += 1 | pot += roll(6) | pot = random(<ints> + [1]) | chosen = random(Card)
    move 1 from deck to me.hand | move 2 from deck to <place> | move <Cards> to <place>
    move (<int>) from <Cards> to <place> | move <Cards> to back of deck | shuffle <place>
    move 1 from me.hand to <place> | if not me.held: move 1 from <Cards> to me.held
    move <Cards> to (<place> if <bool> else <place>) | move (<int>) from deck to back of deck
    remember(seen) | if seen > 1: forget(seen)
    move me.held to <place> | reveal <Cards> | log "{me} has {<int>} and {<Cards>}"
    for x in <Cards>[:2]: x.wear += 1 | reveal <Cards> to <Players>
"""

# What `seen` may count as the position.
POSITION = "Cell.height Cell.keeper Cell.heap Player.stock Player.level market history flag me"
# Each is in only some games, so that the others show what is compiled without it.
POOLS = """
    make two in <place> | make <int> % 3 of <Card> in <place> | make king in back of deck
    destroy <Cards>[:1] | destroy me.held | destroy <Cards> where it == two
"""
TEAMS = "2 | [[p1, p2]] | me.level % 2 | me.spot.keeper"
DECKS = "decks: {in: Player.hand, lists: {a: {ace: 2, king: 1}, b: {two: 3}}}"
TRADING = "trading: {goods: [hand, coins, stock], most_goods: 2}"

ENDINGS = "win <Player> | win <Players> | lose <Player> | lose me | end game | return"

# What a move's argument may be, and the type that it then has.
OPTIONS = [
    ("<Cards>", "Card"),
    ("me.hand", "Card"),
    ("p2.hand", "Card"),
    ("<Players>", "Player"),
    ("<Cells>", "Cell"),
    ("Colour", "Colour"),
    ("0..me.level", "int"),
    ("-1..min(<int>, 2)", "int"),
    ("[true, false]", "bool"),
    ("0..2 from <place>", "Cards"),
    ("1..2 from <Players>", "Players"),
]

SPELLED = {"int": "int", "bool": "bool", "Player": "Player", "Cell": "Cell", "Card": "Card"}
SPELLED |= {"Card?": "optional Card", "ints": "list of int", "Cards": "list of Card"}
