# Phase 1: characters.
components:
  Character:
    text: CC-9. A power applies as its character is taken.
    table: characters.csv
    fields: {number: int, cash_limit: int}
    active_in: Player.character
    items:
      sheriff:
        triggers:
          deputy: {after: take, if: character == this, do: me.has_white = true}
      banker:
        triggers:
          loan: {after: take, if: character == this, do: me.money += 9}
      grocer:
        text: CC-8. Take $8 now, or wait until the buildings pay.
        triggers:
          cash_in: {after: take, if: character == this, offer: {}, do: take_cash()}
      coolie:
        triggers:
          labour: {after: take, if: character == this, do: me.roads += 2}
          discount: {modifies: building_price, if: me == owner, is: (result + 1) // 2}
      settler:
        triggers:
          settle: {after: take, if: character == this and can(claiming), do: run claiming}
      captain:
        triggers:
          hire:
            after: take
            offer: {cowboys: 1..count(captains_fees)}
            if: |
              character == this and cowboys <= me.supply and captains_fees[cowboys - 1] <= me.money
            do: |
              me.money -= captains_fees[cowboys - 1]
              recruit(cowboys)
      mercenary:
        triggers:
          arm: {after: take, if: character == this, do: me.borrowed_revolvers += 3}

phases:
  casting:
    text: CC-7. In order, each player takes a character.
    prompt: Take a character for this round. Lower numbers place their cowboys first.
    turns: order
  new_order:
    text: CC-7. The characters' numbers set the order for placing cowboys.
    do: order = sorted(order by it.character.number)
  grocery:
    text: CC-8. A Grocer who has waited chooses now, before any building is fought over.
    prompt: As the Grocer, take $8 or double what one of your buildings earns in this round.
    turns: order where it.character == grocer and not it.has_cashed_in

actions:
  take:
    text: CC-7. Take a character that nobody has taken in this round.
    in: casting
    args: {character: cast}
    do: move character to me.character
  cash:
    text: CC-8. Take the $8 after all.
    in: grocery
    do: take_cash()
  double:
    text: CC-8. Or double the income of one of your buildings.
    in: grocery
    args: {parcel: my_buildings}
    do: parcel.is_doubled = true

effects:
  take_cash:
    text: CC-8. Take $8, and give up the rest of your character's power.
    do: |
      me.money += 8
      me.has_cashed_in = true
  recruit:
    args: {cowboys: int}
    do: |
      me.supply -= cowboys
      me.reserve += cowboys
