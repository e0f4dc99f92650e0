playspec: 1
name: lantern-duel
text: Two decks of 40. Play creatures and spells, answer your rival's, and bring their life to 0.
players: 2

parameters:
  starting_life: {is: 20, range: 1.., text: Each player's life at the start.}
  most_mana: {is: 8, range: 1.., text: The most lanterns that a player may have.}

decks:
  in: Player.deck
  size: 40
  most_copies: 3
  lists:
    embers: decks/embers.txt
    reeds: decks/reeds.csv

components:
  Type: {items: [Creature, Spell, Response, Token]}
  Aim: {items: [Creature, Stack]}
  Card:
    table: cards.csv
    items:
      Spark: {copies: 0, type: Token, attack: 1, health: 1}
      Frog: {copies: 0, type: Token, attack: 1, health: 2}
    fields:
      cost: int
      type: Type
      attack: int
      health: int
      guard: {type: bool, text: A guard must be attacked first.}
      aim: optional Aim
      wounds: {type: int, resets: turn}
      boost: {type: int, resets: turn}
      is_tired: {type: bool, resets: turn}
      is_copy: bool
      caster: optional Player
      target: optional Card
    effects:
      on_play: {}
    triggers:
      power: {active_in: Player.field}
  Player:
    fields:
      life: int = starting_life
      lanterns: {type: int, text: Your mana is refilled to this on each of your turns.}
      mana: int
      deck: {type: pile of Card, visible: nobody}
      hand: {type: zone of Card, visible: owner}
      field: zone of Card
      grave: zone of Card
  Table:
    fields:
      stack: {type: pile of Card, text: The cards that are being played. The top one happens first.}

phases:
  main: {steps: [opening, duel]}
  opening:
    text: Shuffle your deck. The first player draws 3 cards, and the second 5.
    do: |
      p1.draw(3)
      p2.draw(5)
  duel: {turns: players, steps: [turn], repeat: forever}
  turn: {steps: [upkeep, acting]}
  upkeep:
    text: Light one more lantern if you may. Refill your mana to that number, and draw a card.
    do: |
      me.lanterns = min(most_mana, me.lanterns + 1)
      me.mana = me.lanterns
      draw(1)
  acting:
    text: >-
      Play cards and attack, in any order. A creature attacks once a turn, and not on the turn that
      it arrives. Mana that you keep can pay for responses.
    optional: true
    repeat: forever
  responding:
    text: Answer the top card of the stack, or let the stack happen.
    turns: first(stack).caster + 1
    optional: true
    repeat: forever

actions:
  play:
    text: Pay for a card and put it on the stack.
    in: acting
    args: {card: distinct(me.hand)}
    if: can_cast(card)
    do: |
      cast(card)
      run responding
      while stack: resolve(first(stack))
  respond:
    text: Pay for a Response, and put it on top of the stack.
    in: responding
    args: {card: distinct(me.hand) where it.type == Response}
    if: can_cast(card)
    do: cast(card)
  raid:
    text: A creature attacks your rival, who has no guard.
    in: acting
    args: {attacker: ready}
    if: not guards
    do: |
      attacker.is_tired = true
      burn(attack_of(attacker))
      settle()
  fight:
    text: >-
      Two creatures deal their attack to each other. If your rival has guards, fight one of those.
      Wounds heal when the turn ends.
    in: acting
    args: {attacker: ready, defender: guards or rival.field}
    do: |
      attacker.is_tired = true
      hurt(attacker, attack_of(defender))
      hurt(defender, attack_of(attacker))
      settle()

effects:
  cast:
    args: {card: Card}
    do: |
      me.mana -= card.cost
      card.caster = me
      let options = targets(card)
      move card to stack
      if card.aim:
        choose target from options
        card.target = target
  resolve:
    text: A card whose target has gone does nothing.
    args: {card: Card}
    do: |
      as card.caster:
        move card to me.grave
        if card.type == Creature:
          move card to me.field
          card.is_tired = true
        if not card.aim or any(each is card.target for each in targets(card)): card.on_play()
      card.target = none
      settle()
  settle:
    text: A creature dies when its wounds reach its health. A player with no life loses.
    do: |
      for card in creatures where it.wounds >= it.health + it.boost: slay(card)
      lose (players where it.life <= 0) "no life left"
  slay: {args: {card: Card}, do: "leave_play(card, false)"}
  leave_play:
    text: A token that leaves play is gone.
    args: {card: Card, to_hand: bool}
    do: |
      card.wounds = 0
      card.boost = 0
      if card.type == Token or card.is_copy: destroy card
      elif to_hand: move card to owner_of(card).hand
      else: move card to owner_of(card).grave
  summon:
    args: {token: Card, count: int}
    do: |
      repeat count:
        let made = make token in me.field
        made.is_tired = true
  draw:
    text: You lose if you must draw and cannot.
    args: {count: int}
    do: |
      if count(me.deck) < count: lose me "no cards left"
      move count from me.deck to me.hand
  discard:
    if: me.hand
    do: |
      choose card from distinct(me.hand)
      move card to me.grave
  hurt: {args: {card: Card, amount: int}, do: card.wounds += amount}
  burn: {args: {amount: int}, do: rival.life -= amount}
  heal: {args: {amount: int}, do: me.life += amount}

values:
  rival: me + 1
  creatures: me.field + rival.field
  ready: me.field where not it.is_tired and attack_of(it) > 0
  guards: rival.field where it.guard
  attack_of: {args: {card: Card}, is: card.attack + card.boost}
  targets: {args: {card: Card}, is: stack if card.aim == Stack else creatures}
  can_cast: {args: {card: Card}, is: card.cost <= me.mana and (not card.aim or targets(card))}

scoring:
  last_standing: true
  estimate: me.life + count(me.hand) + sum(attack_of(card) + card.health for card in me.field)

layout:
  title: Lantern Duel
  components:
    Type:
      items:
        Creature: {colour: green}
        Spell: {colour: orange}
        Response: {colour: blue}
        Token: {colour: sand}
    Card: {title: Cards, look_of: type}
  fields:
    Player.hand: {display: cards}
    Player.field: {display: cards}
    Player.grave: {display: count}
    stack: {display: cards, only_if_any: true}
    Card.caster: {display: hidden}
    Card.is_tired: {label: tired}
    Card.is_copy: {label: a copy}
