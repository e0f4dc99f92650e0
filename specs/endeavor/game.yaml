playspec: 1
name: endeavor
text: Build, ship, occupy and attack for seven rounds, to grow the empire with the most Glory.
players: 3..5
include: [status.yaml, buildings.yaml, turns.yaml, map.yaml, cards.yaml, scoring.yaml,
          layout.yaml]
stand_ins: The map, most icons and some rules are assumed. The README says which.

parameters:
  rounds: {is: 7, range: 0.., text: How many rounds are played.}
  population: {is: 30, range: 0.., text: Each player's markers.}
  starting_harbor: {is: 2, range: 0..population, text: EN-3. The markers that start in the harbor.}

components:                                     # EN-4: no field of any component is hidden
  Player:
    fields:
      supply: int
      harbor: int
  Table:
    fields:
      first_player: Player = p1
      rounds_played: int

phases:
  main:
    steps: [setup, play, last_discards]
  setup:
    text: EN-1, EN-2, EN-3, EN-4. All of the game's chance is here.
    do: |
      deal_tokens()
      stack_decks()
      move Building to stock
      for player in players:
        move 1 from stock[colonial_house] to player.vacant
        player.harbor = starting_harbor
        player.supply = population - starting_harbor
      move stock[colonial_house] to spare_houses
      first_player = players[roll(count(players)) - 1]
  play:
    text: EN-8. A round has four phases.
    steps: [building, growth, salary, acting, round_end]
    until: rounds_played == rounds
  building:
    prompt: Take a new building, of up to level {build_level}. It is free.
    turns: turn_order
  growth:
    text: EN-12. Markers come from the supply, and join those left in the harbor.
    turns: turn_order
    do: |
      let markers = min(new_markers(me), me.supply)
      me.supply -= markers
      me.harbor += markers
  salary:
    text: EN-13, EN-14. Free as many buildings as you can pay for. The others stay blocked.
    turns: turn_order
    do: |
      if count(me.staffed) <= salaries(me):
        for workplace in me.staffed: recall_marker(workplace)
      else:
        repeat salaries(me): run one_salary
  one_salary:
    prompt: "Pay a salary: free one of your staffed buildings, so that it can be used again."
  acting:
    text: EN-15. Take turns until everyone has passed.
    prompt: >-
      Act or pass. Using a building takes 1 of your {harbor} harbor markers, besides those that it
      names. To ship puts a marker on a region's track, for its token and to help open the region.
    turns: turn_order where not it.passed
    until: all(player.passed for player in players)
  round_end:
    text: EN-8. The next seat becomes the first player.
    do: |
      first_player = first_player + 1
      rounds_played += 1
  last_discards:
    text: EN-33. The card limit applies once more before scoring.
    turns: turn_order
    do: keep_card_limit()

values:
  turn_order: clockwise(first_player)

invariants:
  markers_are_conserved: |
    for player in players:
      let placed = count(player.staffed) + sum(presence(player, region) for region in Region)
      if player.supply + player.harbor + placed != population: return false
    return true
  no_markers_are_owed: all(player.supply >= 0 and player.harbor >= 0 for player in players)
