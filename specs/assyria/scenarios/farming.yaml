playspec: 1
scenario: Sowing, harvest, the new order and what is left for sale, example 1 (AS-6, AS-8, AS-9)
players: 3
start: clean_up
given:
  order: [p1, p2, p3]
  Player.hand: {}
  food_deck: [wild, salt3, grape1, date1, palm2, barley1, palm3, grape2]
steps:
  - expect:
      Column[0].cards: [grape1, barley1]
      Column[1].cards: [date1, palm2]
      Column[2].cards: [salt3, grape2]
      Column[3].cards: [wild, palm3]
  - move: p1 harvest 4
  - legal: [p2 harvest 1, p2 harvest 2, p2 harvest 3]
    move: [p2 harvest 1, p3 harvest 3]
    expect:
      p1.hand: [wild, palm3]
      p2.hand: [grape1, barley1]
      p3.hand: [salt3, grape2]
      order: [p2, p3, p1]
      for_sale: [date1, palm2]
      card.price for card in for_sale: [1, 2]
    to_move: [p2]
---
playspec: 1
scenario: Cards of one size keep the order in which they were drawn (AS-6)
start: sowing
given:
  food_deck: [date2, grape2, salt2, grape3, date3, palm3]
steps:
  - expect:
      for_sale: [date2, grape3, grape2, date3, salt2, palm3]
---
playspec: 1
scenario: The discards become a new deck in the middle of a row (AS-7)
start: sowing
given:
  food_deck: [salt1, salt2, salt3, date1]
  discards: [palm2, palm2]
steps:
  - expect:
      for_sale: [salt1, date1, salt2, palm2, salt3, palm2]
      discards: []
---
playspec: 1
scenario: With no food left a row is short, and an empty column may still be chosen (AS-7)
start: clean_up
given:
  order: [p1, p2]
  Player.hand: {}
  Column.cards: {}
  food_deck: [wild, salt1]
  discards: []
steps:
  - expect:
      Column[0].cards: [salt1]
      Column[1].cards: [wild]
      Column[2].cards: []
  - move: [p1 harvest 3, p2 harvest 2]
    expect: {p1.hand: [], p2.hand: [wild], order: [p2, p1]}
