# The four status tracks, and what each one allows.

parameters:
  industry_steps: {is: [2, 4, 7, 10], range: 0.., text: The values at which the build level rises.}
  culture_steps:
    text: The values at which Growth gives one more marker.
    is: [2, 4, 7, 10]
    range: 0..
  finance_steps: {is: [2, 4, 7, 10], range: 0.., text: The values at which one more salary is paid.}
  politics_steps: {is: [2, 4, 7, 10], range: 0.., text: The values at which the card limit rises.}

values:
  # EN-5, EN-11, EN-38. A track is a count of the icons that its player has at this moment.
  industry:
    args: {player: Player}
    is: >
      sum(each.industry for each in buildings_of(player))
      + sum(token.industry for token in player.tokens)
      + sum(card.industry for card in player.cards)
  culture:
    args: {player: Player}
    is: >
      sum(each.culture for each in buildings_of(player))
      + sum(token.culture for token in player.tokens)
      + sum(card.culture for card in player.cards)
  finance:
    args: {player: Player}
    is: >
      sum(each.finance for each in buildings_of(player))
      + sum(token.finance for token in player.tokens)
      + sum(card.finance for card in player.cards)
  politics:
    args: {player: Player}
    is: >
      sum(each.politics for each in buildings_of(player))
      + sum(token.politics for token in player.tokens)
      + sum(card.politics for card in player.cards)

  build_level:
    args: {player: Player}
    is: 1 + steps_reached(industry(player), industry_steps)
  new_markers:
    args: {player: Player}
    is: 2 + steps_reached(culture(player), culture_steps)
  salaries:
    args: {player: Player}
    is: 1 + steps_reached(finance(player), finance_steps)
  card_limit:
    args: {player: Player}
    is: 1 + steps_reached(politics(player), politics_steps)
  steps_reached:
    args: {value: int, steps: list of int}
    is: count(steps where it <= value)
