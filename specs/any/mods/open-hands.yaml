playspec: 1
mod: open-hands
extends: any
text: All that a player holds lies face up, as when teaching. Decks and bags stay hidden.
components:
  Player:
    fields:
      any hand: {visible: everyone, countable: false}
