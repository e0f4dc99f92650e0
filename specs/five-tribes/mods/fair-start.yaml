playspec: 1
mod: fair-start
extends: five-tribes
text: Swap meeples after the deal, until no opening Builder move is a windfall.
plugins: [fair_start]
parameters:
  best_opening_wage:
    text: The most coins that an opening Builder move may pay.
    is: 12
    range: 0..
triggers:
  even_out:
    after: setup
    do: swap_rich_builders(best_opening_wage)
