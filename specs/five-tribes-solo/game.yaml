playspec: 1
name: five-tribes-solo
extends: five-tribes
text: Five Tribes for one, against Sultan Yazid, who strips tiles at the roll of two dice.
players: 1
include: [yazid.yaml, djinns.yaml, layout.yaml]

parameters:                                             # FS-1
  starting_coins: 25
  starting_camels: 11
  markers_each: 0

components:
  Player:
    items:
      yazid:
        text: FS-2, FS-30. An opponent with no seat, coins, score or secrets.
        coins: 0
  Table:
    fields:
      white_die: 1..6
      black_die: 1..6
      yazids_assassins: {type: zone of Meeple, text: FS-30. Out of your Assassins' reach.}

phases:
  rounds:
    text: FS-4, FS-9, FS-36, FS-37. The round in which the end is triggered is played out.
    steps: [dice, both_turns, clean_up]
  dice:
    text: FS-4. The white die names a column, and the black die a row or a double strike.
    do: |
      white_die = roll(6)
      black_die = roll(6)
  both_turns:
    text: FS-7. You settle who goes first before any target is chosen.
    prompt: Let Yazid strike first (a ! marks any target), or pay the dice's sum and make him reroll?
    turns: you
  your_turn:
    text: FS-8. A turn of the base game.
    turns: you
    steps: [turn]

actions:
  wait:
    text: FS-5. Yazid goes first, with this roll.
    in: both_turns
    do: |
      run yazids_turn
      run your_turn
  outbid:
    text: FS-6, FS-7. Pay the sum of the dice to go first. Yazid then rolls again.
    in: both_turns
    if: you.coins >= white_die + black_die
    do: |
      you.coins -= white_die + black_die
      run your_turn
      run dice
      run yazids_turn

values:
  you: p1

triggers:
  viziers_decide:
    text: FS-38, FS-39. You win only with more Viziers than Yazid.
    after: rounds
    do: |
      let yours = count(you.meeples[vizier])
      let his = count(yazid.meeples[vizier])
      log "You have {yours} Viziers, and Yazid has {his}"
      if yours > his: win you
      else: lose you "Yazid has at least as many Viziers"

scoring:
  text: FS-39. A winner scores as in the base game, with Yazid as the one opponent.
  titles:
    0: Arabian Trickster
    191: Young Jafar
    221: Ambitious Harun al-Rashid
    251: Illustrious Saladin

invariants:
  yazid_has_no_coins: yazid.coins == 0
  yazid_keeps_only_fakirs: all(card == fakir for card in yazid.cards)
  play_stops_at_a_loss: not players or (count(yazids_assassins) < 7 and count(yazid.djinns) < 6)

metrics:
  yazid_viziers: count(yazid.meeples[vizier])
  yazid_assassins: count(yazids_assassins)
  yazid_djinns: count(yazid.djinns)
