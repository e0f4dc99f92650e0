playspec: 1
name: sea-wall
players: 2..4
text: Hold back the sea together, without seeing each other's sandbags.

parameters:
  hand_size: {is: 3, range: 0.., text: Each hand is filled to this many cards.}
  slack: {is: 1, range: 0.., text: How far the wall may stand above a wave without toppling.}
  starting_flares: {is: 4, range: 0.., text: The flares that the players share.}
  fatal_breaches: {is: 3, range: 1.., text: The breach that floods the town.}

components:
  Bag:
    fields: {size: int}
    items:
      - {name: "bag{size}", size: 1..5, copies: 8}
  Wave:
    fields: {force: int}
    items:
      - {name: "wave{force}", force: 2..4, copies: 2}
  Player:
    fields:
      hand: {type: zone of Bag, visible: owner}
  Table:
    fields:
      store: {type: pile of Bag, visible: nobody}
      wall: zone of Bag
      washed_away: zone of Bag
      sea: {type: pile of Wave, visible: nobody}
      wave: slot of Wave
      past_waves: zone of Wave
      flares: int
      breaches: int

phases:
  main:
    steps: [setup, night, dawn]
  setup: |
    flares = starting_flares
    move Bag to store
    shuffle store
    move Wave to sea
    shuffle sea
  night:
    steps: [swell, signalling, building, crash]
    until: not sea
  swell:
    text: Fill your hands, and turn up a wave.
    do: |
      for player in players: move hand_size - count(player.hand) from store to player.hand
      move 1 from sea to wave
  signalling:
    text: In turn, each player may spend a flare.
    prompt: Spend a flare to show the others a bag of yours, or pass.
    turns: players
    optional: true
  building:
    text: Everyone picks a bag in secret.
    prompt: >-
      Pick a bag in secret. Together the bags must reach {wall_needed}, and at most {slack} more.
    together: players
  crash:
    text: A wall that is too low or too high is breached.
    do: |
      log "The wall stands at {wall_height}, and needs {wave_height} to {wave_height + slack}"
      if not wave_height <= wall_height <= wave_height + slack: breach()
      else: log "The wall holds"
      move wall to washed_away
      move wave to past_waves
  dawn: win players

actions:
  signal:
    text: Spend a flare to show everyone a bag in your hand.
    in: signalling
    args: {bag: me.hand}
    if: flares > 0
    do: |
      flares -= 1
      reveal bag
  stack:
    in: building
    args: {bag: me.hand}
    do: move bag to wall

effects:
  breach: |
    breaches += 1
    if breaches == fatal_breaches: lose players "the town is flooded"

values:
  wave_height: wave.force * count(players)
  wall_height: sum(bag.size for bag in wall)

metrics:
  waves_held: count(Wave) - count(sea) - breaches

layout:
  fields:
    wall_needed: {is: wave_height if wave else 0}
