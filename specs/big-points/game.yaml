playspec: 1
name: big-points
text: Move shared pawns along a path of discs. The order in which they finish prices each colour.
players: 2..5
include: [layout.yaml]

parameters:
  staircase:
    text: The points of each step, in the order that they fill.
    is: [4, 3, 2, 1, 0]
    length: count(Pawn)..

components:
  Disc:
    items: {red: 10, yellow: 10, green: 10, blue: 10, purple: 10, white: 5, black: 5}
  Space:
    track: 0..55                                # 0 is the start
    fields: {disc: slot of Disc}
  Pawn:
    fields:
      colour: Disc
      at: optional Space = 0                    # none once it is on the staircase
      step: int
    items:
      - {name: "{colour}", colour: [red, yellow, green, blue, purple]}
  Player:
    fields:
      discs: {type: zone of Disc, visible: owner, countable: true}      # BP-12
  Table:
    fields: {box: zone of Disc, prizes: zone of Disc}

phases:
  main:
    steps: [setup, play]
  setup:
    text: BP-1, BP-2. Set a prize aside for each pawn, and lay the other discs out at random.
    do: |
      move Disc to box
      for pawn in Pawn: move 1 from box[pawn.colour] to prizes
      for space in Space[1:]: move 1 from box to space.disc
  play:
    text: BP-3, BP-14, BP-19. Move; then, if you began with a black disc, you may move again.
    turns: players
    until: not pawns_on_path
    do: |
      let had_black = black in me.discs
      run normal_move
      if had_black: run extra_move
  normal_move:
    prompt: Move any pawn on to the next disc of its colour. You then take a disc beside it.
  extra_move:
    prompt: You may give up a black disc to move a pawn again, either way. Or pass.
    optional: true

actions:
  advance:
    text: BP-4, BP-11. Move forward any pawn that is not on the staircase.
    in: normal_move
    args: {pawn: pawns_on_path}
    do: move_pawn(pawn, forward)
  spend_black:
    text: BP-13, BP-15, BP-16, BP-17, BP-18. Give up a black disc to move a pawn either way.
    in: extra_move
    args: {pawn: pawns_on_path, way: [forward, backward]}
    if: way == forward or landing(pawn, backward)
    do: |
      move 1 from me.discs[black] to box
      move_pawn(pawn, way)

effects:
  move_pawn:
    text: BP-5, BP-9. A pawn goes to the next disc of its colour or, with none, to the staircase.
    args: {pawn: Pawn, way: Direction}
    do: |
      pawn.at = landing(pawn, way)
      if pawn.at: take_disc(pawn)
      else: climb(pawn)
  take_disc:
    text: BP-6, BP-7. Take the nearest free disc behind the pawn or ahead of it, if there is one.
    prompt: Take the nearest free disc behind the pawn, or the one ahead of it.
    args: {pawn: Pawn}
    do: |
      let nearest = free_discs(pawn, backward)[:1] + free_discs(pawn, forward)[:1]
      if nearest:
        choose space from nearest
        move space.disc to me.discs
  climb:
    text: BP-9, BP-10. The pawn takes the next empty step, and you take its prize.
    args: {pawn: Pawn}
    do: |
      pawn.step = staircase[count(Pawn) - count(pawns_on_path) - 1]
      move prizes[pawn.colour] to me.discs

values:
  pawns_on_path: Pawn where it.at
  landing:
    args: {pawn: Pawn, way: Direction}
    is: first(ray(pawn.at, way) where it.disc == pawn.colour)
  free_discs:
    text: BP-8. The spaces with a disc and no pawn, nearest first.
    args: {pawn: Pawn, way: Direction}
    is: ray(pawn.at, way) where it.disc and not any(other.at == it for other in Pawn)

scoring:
  text: BP-23. The highest total wins, and a tie is shared.
  lines:
    colours:
      text: BP-20, BP-21. A disc scores the step of its pawn. Black has none.
      is: sum(pawn.step * count(me.discs[pawn.colour]) for pawn in Pawn)
    whites:
      text: BP-22. A white disc scores the number of colours that you hold.
      is: count(me.discs[white]) * count(distinct(me.discs))

invariants:
  pawns_on_colour: all(pawn.at == 0 or pawn.at.disc == pawn.colour for pawn in pawns_on_path)

metrics:
  black_discs_spent: count(box)
  discs_left_on_path: count(Space where it.disc)
