playspec: 1
name: dino-business
text: Buy eggs, DNA and technology, and hatch dinosaurs into the pens of three islands.
players: 2..4
include: [components.yaml, market.yaml, islands.yaml, layout.yaml]
stand_ins: The starting money, every point value and many rulings are assumed. See the README.

parameters:
  last_island: {is: 3, range: 0.., text: The game ends when this island has been filled.}
  last_round: {is: 60, range: 0.., text: The round after which a long game is stopped.}
  dollars_per_point: {is: 5, range: 1.., text: The dollars that score 1 at the end.}

phases:
  main:
    steps: [setup, rounds, closing]
  setup:
    text: DB-1. Shuffle the eggs.
    do: |
      move Egg to deck
      shuffle deck
  rounds:
    text: DB-29, DB-30. Play until the last island is scored, or the last round is over.
    until: current_island > last_island or round_number == last_round
    do: |
      round_number += 1
      run round
  round:
    text: DB-2. The market is supplied, and then the players act.
    steps: [supply, action_phase, round_end]
  action_phase:
    text: |
      DB-9, DB-15. Take turns from the start player, leaving out those who have passed.
      DB-21. A turn that sells the last resource or fills the island is the round's last.
    turns: clockwise(start_player) where not it.passed
    steps: [acting, hatching]
    until: sold_out or all(player.passed for player in players) or not empty_pens
  acting:
    prompt: Take one action. Whoever drops out of the round first takes the pot of {pot}.
  round_end:
    text: DB-22, DB-23. Score a full island, clear all but the pot, and hand on the start.
    do: |
      if not empty_pens:
        run island_scoring
        current_island += 1
      for resource in Resource: market[resource] = 0
      move market_eggs to discards
      start_player = start_player + 1
  closing:
    text: DB-30. An island that the last round leaves unfinished is scored as it stands.
    if: current_island <= last_island
    steps: [island_scoring]

scoring:
  text: DB-32. The highest total wins. A tie goes to the richer player, or else is shared.
  lines:
    islands: me.points
    savings:
      text: DB-31. Money scores. Resources and unhatched eggs do not.
      is: me.money // dollars_per_point
  ties: [me.money]

invariants:
  nobody_is_in_debt: pot >= 0 and all(player.money >= 0 for player in players)
  stocks_are_not_negative: min(market) >= 0 and all(min(player.stock) >= 0 for player in players)
  egg_limit_is_kept: all(count(player.eggs) <= egg_limit for player in players)
  eggs_are_conserved: |
    let held = sum(count(player.eggs) + count(player.hatched) for player in players)
    return held + count(deck) + count(discards) + count(market_eggs) == count(Egg)
  later_islands_are_empty: not any(pen.keeper for pen in Pen where it.island > current_island)
  hatched_cards_match_dinosaurs: |
    round_number == last_round or all(count(p.hatched) == count(herd(p)) for p in players)

metrics:
  rounds_played: round_number
  stopped_by_the_round_limit: 1 if current_island <= last_island else 0
  dinosaurs_in_unsuitable_pens: count(Pen where it.unsuitable)
  money_left: sum(player.money for player in players)
