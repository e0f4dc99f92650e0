playspec: 1
name: five-tribes
text: Bid for turn order, then sow meeples over a grid to win tiles, coins, goods and djinns.
players: 2..4
include: [components.yaml, bidding.yaml, moving.yaml, tribes.yaml, tiles.yaml, djinns.yaml,
          scoring.yaml, layout.yaml]

phases:
  main:
    steps: [setup, rounds]
  setup:
    text: >-
      FT-1, FT-2, FT-4. Lay the tiles out at random, 6 by 5, with 3 meeples from the bag on each.
      Turn up 9 cards and 3 djinns. Each player takes their coins, camels and turn markers. Line
      the markers up at random.
    do: |
      move Face to box
      move Meeple to bag
      for tile in Tile:
        move 1 from box to tile.face
        move 3 from bag to tile.meeples
      move Card to deck
      move Djinn to djinn_deck
      move Marker to queue
      shuffle deck
      shuffle djinn_deck
      shuffle queue
      refill_rows()
  rounds:
    text: FT-6, FT-45. The round in which the end is triggered is played out.
    steps: [bidding, playing, clean_up]
    until: last_round
  playing:
    text: FT-10. The dearest marker plays next, and joins the queue for the next bidding.
    turns: next_marker.player
    until: not track
    do: |
      move next_marker to back of queue
      run turn
  clean_up:
    text: FT-34, FT-46. Refill the rows. With no legal move left, the game ends.
    do: |
      refill_rows()
      if not any(can_lift(tile) for tile in Tile): last_round = true

  turn:
    text: FT-11, FT-37. Powers may be used between the steps of a turn.
    steps: [powers, full_move, powers, sale, powers]
  full_move:
    steps: [lifting, sowing, control, powers, tribe_action, powers, tile_action]

effects:
  refill_rows:
    text: FT-2, FT-34. Fill the rows from the back, to 9 cards and 3 djinns.
    do: |
      move 9 - count(card_row) from deck to back of card_row
      move 3 - count(djinn_row) from djinn_deck to back of djinn_row

invariants:
  nobody_is_in_debt: all(player.coins >= 0 for player in Player)
  camels_are_conserved: |
    all(p.camels + count(Tile where it.camel == p) == starting_camels for p in Player)
  supplies_hold_out: palms_left >= 0 and palaces_left >= 0 and all(p.camels >= 0 for p in Player)
  markers_are_conserved: count(queue) + count(track) == count(Marker)
  rows_never_overfill: count(card_row) <= 9 and count(djinn_row) <= 3
  only_viziers_and_elders_are_kept: |
    all(meeple in [vizier, elder] for player in Player for meeple in player.meeples)
