"""Small games whose odds can be worked out by hand, and ways to read their results."""

from scipy import stats

# Fair at power 0. Each player has two turns, and draws on half of them.
CARDS = """
    playspec: 1
    name: cards
    players: 2..3
    parameters: {power: 0}
    components:
      Card: {items: [dragon, ant, bee, cat, "=1+1", "<script>$x^$"]}
      Player: {items: [dealer], fields: {hand: zone of Card, luck: int}}
      Table: {fields: {deck: pile of Card, turns_taken: int, tips: int}}
    phases:
      main: {steps: [deal, play, close]}
      deal: |
        move Card to deck
        shuffle deck
        for player in players: player.luck = roll(20)
      play: {turns: players, until: turns_taken == 2 * count(players)}
      close: |
        tips = roll(1000)
        if roll(4) == 1: end game
    actions:
      draw:
        in: play
        do: |
          move 1 from deck to me.hand
          turns_taken += 1
      rest: {in: play, do: turns_taken += 1}
    triggers:
      tip: {after: draw, do: tips += 1}
      opening: {after: deal, owner: dealer, do: tips += 1}
    scoring:
      lines:
        luck: me.luck
        cards: power * count(me.hand[dragon])
    metrics:
      huge: 2000000000 + tips
"""

# About one game in five divides by zero.
FAULTY = """
    playspec: 1
    name: faulty
    players: 2
    parameters: {least: 1}
    components: {Table: {fields: {n: int, taken: int}}}
    phases: {main: {turns: players, until: taken == 2}}
    actions:
      divide:
        in: main
        do: |
          taken += 1
          n = 1 // (roll(10) - least)
"""

# A random seat opens. Each is dealt a guild, and each turn draws a card or takes one of the two
# on show, and rolls for points.
FAIR = """
    parameters: {head_start: 0, guild_bonus: 0, snowball: 0}
    components:
      Guild: {items: [baker, mason, smith]}
      Card:
        fields: {points: int, cost: int}
        items:
          ant: {copies: 4}
          bee: {copies: 4}
          cat: {copies: 4}
          dragon: {copies: 4}
          eel: {copies: 4}
          fox: {copies: 4}
      Player: {fields: {guild: optional Guild, hand: zone of Card, luck: int}}
      Table: {fields: {deck: {type: pile of Card, visible: nobody}, row: zone of Card}}
    phases:
      main: {steps: [deal, play]}
      deal: |
        move Card to deck
        shuffle deck
        move 2 from deck to row
        for player in players: player.guild = random(Guild)
      play:
        do: |
          let opener = random(players)
          opener.luck += head_start
          repeat 4:
            for player in clockwise(opener):
              as player: run turn
      turn: {}
    actions:
      draw: {in: turn, do: move 1 from deck to me.hand}
      take:
        in: turn
        args: {card: row}
        if: card.cost == 0
        do: |
          move card to me.hand
          move 1 from deck to row
    triggers:
      fortune:
        after: turn
        do: me.luck += roll(100) + snowball * (me.luck > (me + 1).luck)
    scoring:
      lines:
        dice: me.luck
        cards: sum(card.points for card in me.hand)
        guilds: guild_bonus if me.guild == smith else 0
"""


def topics(results):
    return [(each["topic"], each["name"]) for each in results["findings"]]


def named(entries, name):
    (found,) = [each for each in entries if each["name"] == name]
    return found


def assert_covers(intervals_, truth):
    """At least as often as 95% would, but for one time in a thousand."""
    covered = sum(low <= truth <= high for low, high in intervals_)
    assert covered >= stats.binom.ppf(0.001, len(intervals_), 0.95)
