playspec: 1
name: assyria
text: Spread huts along two rivers, feed them with drafted cards, and spend camels before the flood.
players: 2..4
include: [components.yaml, farming.yaml, expansion.yaml, actions.yaml, flood.yaml, layout.yaml]
stand_ins: Two rulings are assumed, short rows of food (AS-7) and the shared win (AS-37).

parameters:
  reign_lengths: {is: [2, 3, 3], range: 0.., text: AS-4. The rounds of each reign.}

phases:
  main:
    steps: [setup, reigns]

  setup:
    text: AS-2, AS-3. Round 1's cards are on show before anyone picks a start hex.
    steps: [shuffling, preparation, settling, first_cards]
  shuffling:
    text: AS-1. Shuffle both decks, and draw the turn order.
    do: |
      move Food to food_deck
      shuffle food_deck
      move Expansion - [bonus] to expansion_deck
      shuffle expansion_deck
      while players - order: order += [random(players - order)]
  settling:
    prompt: Pick a start hex for your first ziggurat.
    turns: order
  first_cards:
    text: AS-3. Turn up a food card for each player. The last in turn order picks first.
    do: |
      move count(players) from food_deck to drawn
      run drafting
  drafting:
    prompt: Take one of the food cards on offer.
    turns: reversed(order)

  reigns:
    text: AS-4. A flood follows each reign.
    steps: [accession, rounds, flood]
    until: reign == count(reign_lengths)
  accession:
    text: AS-31. With four players, the bonus card lies under the cards of reigns 2 and 3.
    do: |
      reign += 1
      if count(players) == 4 and reign > 1: move bonus to reign_cards
  rounds:
    until: round_number == sum(reign_lengths[:reign])
    do: |
      round_number += 1
      if round_number > 1: run preparation
      run round
  preparation:
    steps: [announcement, sowing]
  announcement:
    text: AS-5. Turn up the round's expansion card. It stays out until the flood.
    do: move 1 from expansion_deck to reign_cards
  round:
    text: AS-4. Farming, then expansion, then actions.
    steps: [farming, expansion, action_phase, clean_up]

actions:
  settle:
    text: AS-2. Put a ziggurat base on an empty start hex.
    in: settling
    args: {hex: start_hexes where not it.ziggurat}
    do: |
      hex.ziggurat = me
      hex.height = 1
  take:
    text: AS-3. Take one of the cards that were turned up.
    in: drafting
    args: {card: distinct(drawn)}
    do: move card to me.hand

scoring:
  text: AS-36, AS-37. The highest total wins, and a tie is shared.
  lines:
    in_play: me.points
    ziggurats: ziggurat_pieces
    plow: 1 if me.plow else 0
    camels: me.camels // 2

invariants:
  huts_are_conserved: |
    all(p.huts + count(Hex where it.hut == p) + count(seated[p]) == huts_each for p in players)
  food_is_conserved: |
    count(food_deck + discards + drawn + for_sale) + food_in_hands == count(Food)
  one_thing_to_a_hex: not any(hex.hut and hex.ziggurat for hex in Hex)
  nothing_is_off_the_map: not any(hex.hut or hex.ziggurat for hex in Hex where not on_map(it))
  ziggurats_have_pieces: all((hex.ziggurat != none) == (hex.height > 0) for hex in Hex)
  ziggurats_are_on_land: not any(hex.ziggurat and hex.region.river for hex in Hex)
  ziggurats_are_limited: all(count(Hex where it.ziggurat == p) <= ziggurats_each for p in players)
  wells_are_conserved: wells_left >= 0 and wells_left + count(Corner where it.well) == well_stock
  wells_are_on_sites: all(is_well_site(corner) for corner in Corner where it.well)
  supplies_are_in_range: all(p.huts >= 0 and 0 <= p.camels <= most_camels for p in players)
  seats_are_limited: all(count(each.huts) <= each.seats for each in Dignitary)

metrics:
  wells_dug: well_stock - wells_left
  ziggurats_founded: count(Hex where it.ziggurat) - count(players)
  ziggurats_roofed: count(Hex where it.height == 3)
  huts_starved: starved
  food_left_over: food_in_hands
