playspec: 1
name: smugglers
players: 2..4
text: Build a fleet, buy cargo and raid your rivals, who may have an answer in hand.

parameters:
  hand_size: {is: 4, range: 0.., text: The cards drawn for each turn.}
  market_size: {is: 4, range: 0.., text: The cards on sale.}
  rounds: {is: 10, range: 0.., text: How many rounds are played.}

components:
  Card:
    fields: {cost: int, coins: int, points: int, playable: bool}
    table: cards.csv
    active_in: Player.hand
    items:
      shipwright:
        triggers:
          scrap:
            active_in: Player.played
            after: play
            if: card is this
            offer: {junk: owner.hand}
            do: move junk to wrecks
      lookout:
        actions:
          dodge:
            in: reacting
            do: |
              move this to me.discards
              draw(1)
              end attack
      fireship:
        actions:
          ram:
            in: reacting
            do: |
              move this to wrecks
              harm(raider, me, weapon)
              end attack
  Player:
    fields:
      deck: {type: pile of Card, visible: nobody, refills_from: discards}
      hand: {type: zone of Card, visible: owner}
      played: zone of Card
      discards: zone of Card
      purse: int
      chests: int = 3
  Table:
    fields:
      harbour: {type: pile of Card, visible: nobody}
      market: zone of Card
      leaks: zone of Card
      wrecks: zone of Card

phases:
  main:
    steps: [setup, voyage]
  setup: |
    move Card[leak] to leaks
    move Card where it.cost > 0 to harbour
    shuffle harbour
    move market_size from harbour to market
    as players:
      move 6 from Card[rowboat] where not place_of(it) to me.deck
      draw(hand_size)
  voyage:
    turns: players
    repeat: rounds
    steps: [turn]
  turn:
    steps: [sailing, docking, trading, tidying]
  sailing:
    text: Play any of your playable cards, one at a time.
    prompt: Play a card for its effect. Pass to count your coins and go to market.
    optional: true
    repeat: forever
  docking:
    text: Lay down the rest of your hand, and count the coins on all your cards in play.
    do: |
      move me.hand to me.played
      me.purse = sum(card.coins for card in me.played)
  trading:
    text: Buy any cards that you can afford.
    prompt: You have {purse} coins to spend. Buy a card, or pass to end your turn.
    optional: true
    repeat: forever
  tidying:
    text: Discard everything and draw a new hand.
    do: |
      me.purse = 0
      move me.played to me.discards
      draw(hand_size)
  attack:
    text: An attack on one rival, which lands unless a reaction ends it.
    args: {victim: Player, weapon: Card}
    do: |
      run reacting(victim, me, weapon)
      harm(victim, me, weapon)
  reacting:
    text: The victim may play one reaction from their hand.
    prompt: You are attacked. Play a reaction, or pass and take the harm.
    args: {victim: Player, raider: Player, weapon: Card}
    turns: victim
    optional: true

actions:
  play:
    text: Put a card in play, and do what it says.
    in: sailing
    args: {card: me.hand where it.playable}
    do: |
      move card to me.played
      if card == chart:
        draw(2)
      elif card == pirate:
        choose rival from players - [me]
        run attack(rival, card)
      elif card in [squall, customs]:
        for rival in clockwise(me)[1:]: run attack(rival, card)
  buy:
    text: Pay for a card in the market, and put it with your discards.
    in: trading
    args: {card: market}
    if: card.cost <= me.purse
    do: |
      me.purse -= card.cost
      move card to me.discards
      move 1 from harbour to market

effects:
  draw:
    args: {cards: int}
    do: move cards from me.deck to me.hand
  harm:
    text: What an attack does once it lands. Nothing reacts to this.
    args: {victim: Player, raider: Player, weapon: Card}
    do: |
      if weapon == pirate and victim.chests > 0:
        victim.chests -= 1
        raider.chests += 1
      elif weapon == squall:
        move 1 from leaks to victim.discards
      elif weapon == customs and victim.hand:
        victim choose seized from victim.hand
        move seized to victim.discards

scoring:
  lines:
    cargo: sum(card.points for card in me.deck + me.hand + me.discards)
    treasure: me.chests

invariants:
  chests_only_change_hands: sum(player.chests for player in players) == 3 * count(players)

layout:
  fields:
    Card.playable: {display: hidden}
    Card.coins: {label: earns}
    Player.purse: {label: coins}
  actions:
    rival: {label: attack}
    seized: {label: give up}
