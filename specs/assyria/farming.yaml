phases:
  sowing:
    text: |
      AS-6, AS-7. Deal two rows, each sorted by size with wilds last.
      If the food runs out, a row is short at its right end.
    repeat: 2
    do: |
      move food_columns from food_deck to back of drawn
      let column: optional Column = 1
      for card in sorted(drawn by it == wild, it.size):
        move card to back of column.cards
        column = column + 1
  farming:
    steps: [harvesting, reordering]
  harvesting:
    prompt: Take a column of food. The further left it is, the earlier you play in this round.
    turns: order
  reordering:
    text: AS-9. Whoever took the leftmost column now goes first.
    do: order = column.taken_by for column in Column where it.taken_by

actions:
  harvest:
    text: AS-7, AS-8. Take the cards, if any, of a column that nobody has chosen.
    in: harvesting
    args: {column: "Column[:food_columns] where not it.taken_by"}
    do: |
      column.taken_by = me
      move column.cards to me.hand
