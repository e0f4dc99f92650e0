playspec: 1
name: jumble
text: Bid for oddments. Each does something when it is won.
players: 2
stand_ins: The whole game is made up, to use a sheet and a library.
use:
  auction: {award: take_lot(), most_bid: 6}
components:
  Lot:
    table: lots.csv
    columns: {"Worth (VP)": points}
    fields: {points: int}
    effects: {when_won: {}}
  Player:
    fields: {coins: {type: int = 6, visible: owner}, won: zone of Lot}
  Table:
    fields: {box: {type: pile of Lot, visible: nobody}, lot: slot of Lot}
phases:
  main: {steps: [setup, sales]}
  setup: |
    move Lot to box
    shuffle box
  sales: {turns: players, repeat: 2, steps: [showing, auction, clearing]}
  showing: move 1 from box to lot
  clearing: move lot to back of box
effects:
  take_lot: |
    let bought = lot
    move lot to me.won
    bought.when_won()
  earn: {args: {amount: int}, do: me.coins += amount}
scoring:
  lines: {lots: sum(each.points for each in me.won)}
