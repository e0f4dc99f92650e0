playspec: 1
library: market-row
text: A row of cards for sale, which is filled up from a deck after each purchase.
needs:
  Card: the kind of the cards.
  deck: the Table's pile that the row is filled from.
  coins: the number that each player pays from.
  shopping: the phase in which a player may buy.
  bought: each player's place for what they buy.
gives: [market, restock, buy, price_of, position_of, market_size, least_price]

parameters:
  market_size: {is: 5, range: 1..100, text: How many cards are for sale at once.}
  least_price: {is: 0, text: No discount takes a price below this.}

components:
  Table:
    fields:
      market: {type: pile of Card, text: New cards join it at the far end.}

actions:
  buy:
    text: Pay for a card from the market, which is then filled up.
    in: shopping
    args: {card: market}
    if: me.coins >= max(price_of(card), least_price)
    do: |
      me.coins -= max(price_of(card), least_price)
      move card to me.bought
      restock()

effects:
  restock: move market_size - count(market) from deck to back of market

values:
  price_of:
    args: {card: Card}
    type: int
    is: card.cost
  position_of:  # from 0 for the one that has been there longest
    args: {card: Card}
    is: count(market while it is not card)

layout:
  fields:
    market: {display: cards}
