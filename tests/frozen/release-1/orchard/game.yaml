playspec: 1
name: orchard
text: Walk an orchard, pick fruit, and bid for the best basket.
players: 2..3
include: [basket.yaml]
stand_ins: The whole game is made up, to use much of the language.

parameters:
  rounds: {is: 3, text: How many rounds are played.}

components:
  Colour: {items: [red, green]}
  Fruit:
    fields: {colour: Colour, worth: int}
    table: fruit.csv
    active_in: Player.hand
    items:
      quince:
        triggers:
          keep_well: {after: round, do: owner.coins += 1}
  Tree:
    grid: {columns: 3, rows: 3}
    fields: {crop: slot of Fruit, keeper: optional Player}
  Player:
    fields:
      hand: {type: zone of Fruit, visible: owner}
      at: Tree = b2
      coins: int = 3
      bid: {type: 0..3, resets: round}
      picked: int by Colour
  Table:
    fields:
      cart: {type: pile of Fruit, visible: nobody, refills_from: compost}
      compost: pile of Fruit

phases:
  main: {steps: [setup, season]}
  setup: |
    move Fruit to cart
    shuffle cart
    for tree in Tree: move 1 from cart to tree.crop
  season: {steps: [round], repeat: rounds}
  round: {steps: [walking, tidying, bidding, award]}
  walking: {turns: players}
  tidying: {turns: players, optional: true}

actions:
  walk:
    in: walking
    args: {tree: neighbours(me.at)}
    do: |
      me.at = tree
      tree.keeper = me
      if tree.crop: pick(tree.crop)
  discard:
    in: tidying
    args: {fruits: 1..2 from me.hand}
    limit: 1 per season
    do: |
      move fruits to compost
      me.coins += count(fruits)

effects:
  pick:
    args: {fruit: Fruit}
    do: |
      me.picked[fruit.colour] += 1
      move fruit to me.hand
      log "{me} picks {fruit}"

values:
  worth_of:
    args: {fruit: Fruit}
    is: fruit.worth

scoring:
  lines:
    fruit: sum(worth_of(each) for each in me.hand)
    land: count(Tree where it.keeper == me)
  ties: [me.coins]

invariants:
  no_debt: all(player.coins >= 0 for player in players)

metrics:
  bare_trees: count(Tree where not it.crop)
