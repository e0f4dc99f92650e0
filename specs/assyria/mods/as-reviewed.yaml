playspec: 1
mod: as-reviewed
extends: assyria
text: >-
  Everyone finishes each step of the expansion before anyone starts the next. A plow is sold only
  while a food card is left. You may build, offer and buy food as often in a round as you can pay.

phases:
  expansion:
    text: Each step goes round all the players before the next one begins.
    turns: null
    steps: [all_placing, all_feeding, famine, all_digging, income, prestige]
  all_placing: {turns: order, steps: [placing]}
  all_feeding: {turns: order, steps: [feeding]}
  famine: {turns: order}
  all_digging: {turns: order, steps: [digging]}
  income: {turns: order}
  prestige: {turns: order}

actions:
  offer: {limit: null}                          # AS-25
  buy_food: {limit: null}                       # AS-26

values:
  extendable:
    text: AS-23. A ziggurat may gain several pieces in a round.
    is: my_ziggurats

triggers:
  plows_come_with_food:
    text: AS-27. A plow is sold only while a food card is for sale. That card stays.
    modifies: buy_plow
    is: result and count(for_sale) > 0
