playspec: 1
name: chunky-fighters
text: Each fighter is a stack of four dice. Knock lumps off your neighbours until one is left.
players: 2..6
include: [layout.yaml]
stand_ins: The faces of the location die.

parameters:
  location_die:
    text: The eight faces of the location die. Each none is a miss.
    is: [head, body, body, body, legs, legs, none, none]
    length: 8..
  turns_per_fighter:
    text: CF-25. Sets the turn at which a long fight is stopped.
    is: 100
    range: 0..

components:
  Part:
    items: [head, body, legs]
  DamageDie:
    text: For the weapons 1, 2 and 3.
    stand_ins: Every face.
    table: damage-dice.csv
    fields: {faces: list of int}
  Character:
    text: The faces of its four dice.
    stand_ins: Every face.
    table: characters.csv
    fields: {head: list of int, body: list of int, legs: list of int, weapon: list of int}
  Fighter:
    fields:
      player: Player
      character: optional Character
      health: int by Part
      weapon: 1..3
      off_balance: bool
    items:
      - {name: "{player}a", player: Player}
  Table:
    fields:
      starter: optional Player
      turns_taken: int
      active: {type: optional Fighter, text: The fighter that is being built or is acting.}
      defender: {type: optional Fighter, resets: turn}
      damage: {type: int, resets: turn}
      location: {type: optional Part, resets: turn, text: "Where the blow lands, unless it misses."}

phases:
  main:
    steps: [setup, who_starts, play]
  setup:
    text: CF-1, CF-2, CF-3. In seat order, all choose a character. Then, in seat order, all roll.
    do: |
      for fighter in Fighter: pick_character(fighter)
      for fighter in Fighter: build(fighter)
  second_roll:
    prompt: Keep your fighter as rolled (pass), or roll all four dice again?
    turns: active.player
    optional: true
  who_starts:
    text: CF-4. The lowest total starts; then the lower weapon; then the lower seat.
    do: starter = first(sorted(players by hit_points(it) + weapons(it), weapons(it)))
  play:
    text: CF-5, CF-24, CF-25. Play goes clockwise until one player is left or time runs out.
    turns: clockwise(starter)
    until: count(players) == 1 or turns_taken >= turns_per_fighter * count(Fighter)
    steps: [turn]
  turn:
    text: CF-5. Take exactly one action.
    do: |
      step_up()
      run acting
      turns_taken += 1
  acting:
    prompt: Take one action. A fighter is out when its head or its body reaches 0.
  defence:
    text: CF-18, CF-19. With both dice on the table, the defender may block, at no cost in turns.
    prompt: >-
      You are about to take {damage} on the {location}. A fighter is out at 0 head or body. Pass to
      take it, or block: if the die shows body, you take 1 less, on the body. A block leaves you off
      balance, so your next attack uses the weakest die.
    turns: defender.player
    optional: true
  second_weapon:
    prompt: Keep this weapon (pass), or roll it once more?
    optional: true

actions:
  reroll:
    text: CF-3. Roll all four dice again, and keep the result.
    in: second_roll
    do: roll_fighter(active)
  attack:
    text: CF-7, CF-19. Roll for damage and location. A hit may be blocked.
    in: acting
    args: {target: targets}
    do: |
      swing_at(target)
      if location:
        run defence
        wound(target, location, damage)
  called_shot:
    text: CF-9, CF-10. Name a part. Only a hit there counts, for 1 more; on the head, it kills.
    in: acting
    args:
      target: targets
      part: Part where target.health[it] > 0
    do: |
      swing_at(target)
      if location == part: wound(target, part, target.health[head] if part == head else damage + 1)
      elif location: log "The shot was called at the {part}, so it does no harm"
  first_aid:
    text: CF-11. A part that you still have gains 1, up to the highest face of its die.
    in: acting
    args:
      part: Part where 0 < active.health[it] < max(die_of(active, it))
    do: active.health[part] += 1
  disarm:
    text: CF-12. Unless the location die misses, the target's weapon is rolled again.
    in: acting
    args: {target: targets}
    do: |
      location = location_die[roll(8) - 1]
      if location: roll_weapon(target)
  change_weapon:
    text: CF-13. Roll your weapon again.
    in: acting
    do: |
      roll_weapon(active)
      run second_weapon
  change_again:
    text: CF-13. Roll it a second time, and keep the result.
    in: second_weapon
    do: roll_weapon(active)
  block:
    text: CF-20, CF-21, CF-22. Roll body to soften the blow. Either way, you are off balance.
    in: defence
    do: |
      defender.off_balance = true
      if location_die[roll(8) - 1] == body:
        log "{defender} blocks"
        damage = blocked_damage
        location = body
      else: log "The block fails"

effects:
  pick_character:
    text: CF-1. Any character will do, even one that is taken.
    prompt: Pick a character for your fighter.
    args: {fighter: Fighter}
    do: |
      active = fighter
      fighter.player choose character from Character
      fighter.character = character
  build:
    args: {fighter: Fighter}
    do: |
      active = fighter
      roll_fighter(fighter)
      run second_roll
  roll_fighter:
    text: CF-2. Three dice give hit points, and the fourth a weapon.
    args: {fighter: Fighter}
    do: |
      for part in Part: fighter.health[part] = die_of(fighter, part)[roll(6) - 1]
      roll_weapon(fighter)
  roll_weapon:
    args: {fighter: Fighter}
    do: fighter.weapon = fighter.character.weapon[roll(6) - 1]
  step_up:
    text: Your fighter gets ready to act.
    do: active = first(team(me))
  swing_at:
    text: CF-17, CF-23. Roll both dice, and regain your balance. Missing legs count as body.
    args: {target: Fighter}
    do: |
      defender = target
      damage = damage_die(active).faces[roll(6) - 1]
      location = location_die[roll(8) - 1]
      if location == legs and target.health[legs] == 0: location = body
      active.off_balance = false
      if location: log "{active} swings at {target}: those dice mean {damage} damage to the {location}"
      else: log "{active} swings at {target}, and misses"
  wound:
    text: CF-8, CF-24. A part stops at 0. A player with no fighter left is out.
    args: {fighter: Fighter, part: Part, amount: int}
    do: |
      fighter.health[part] = max(0, fighter.health[part] - amount)
      if not team(fighter.player): lose fighter.player "no fighter left"

values:
  living:
    text: CF-14, CF-15. A fighter needs its head and its body, but can do without legs.
    is: Fighter where it.health[head] > 0 and it.health[body] > 0
  team:
    args: {player: Player}
    is: living where it.player == player
  targets:
    text: CF-6. The fighters of your nearest neighbours who are still in the game.
    is: living where it.player in [me - 1, me + 1]
  damage_die:
    text: CF-2, CF-16, CF-22. The weapon's die; one lower with no legs; low when off balance.
    args: {fighter: Fighter}
    is: |
      if fighter.off_balance: return low
      let level = fighter.weapon if fighter.health[legs] > 0 else max(1, fighter.weapon - 1)
      return DamageDie[level - 1]
  blocked_damage:
    text: CF-21. A block takes 1 off the damage.
    is: damage - 1
  die_of:
    text: The faces of a fighter's die for one part.
    args: {fighter: Fighter, part: Part}
    is: |
      if part == head: return fighter.character.head
      if part == body: return fighter.character.body
      return fighter.character.legs
  hit_points:
    args: {player: Player}
    is: sum(sum(fighter.health) for fighter in team(player))
  weapons:
    args: {player: Player}
    is: sum(fighter.weapon for fighter in team(player))

scoring:
  text: CF-24, CF-25. Of those who are left, the one with most hit points wins. A tie is shared.
  lines:
    hit_points_left: hit_points(me)

invariants:
  parts_stay_on_their_dice: |
    all(0 <= each.health[part] <= max(die_of(each, part)) for each in living for part in Part)
  players_have_fighters: not starter or all(count(team(player)) > 0 for player in players)

metrics:
  length_in_turns: turns_taken
  half_fighters: count(Fighter where it.health[legs] == 0)
  starter_survives: count(players where it == starter)
