parameters:
  higher_points:
    text: For 0, 1, 2 or 3 huts with the higher dignitary.
    is: [0, 1, 4, 8]
    length: 1..
  multipliers:
    text: For each position on the offering track.
    is: [0, 1, 2, 2, 3, 3, 3, 4]
    length: 1..

phases:
  flood:
    steps: [washing_away, influence_scoring, favours, dismissal, offerings]
  washing_away:
    text: AS-29. The rivers take every hut that stands on them.
    do: |
      for hex in Hex where it.hut and it.region.river: return_hut(hex)
  influence_scoring:
    text: |
      AS-32. In order of rank, score the reign's cards and take the highest away.
      AS-33. With two players, the second has only the lowest card, and in reign 1 nothing.
    do: |
      let cards = sorted(card.value for card in reign_cards)
      for player in ranking:
        player.points += sum(cards)
        if count(players) > 2: cards = cards[:-1]
        elif reign > 1: cards = cards[:1]
        else: cards = []
      move reign_cards to box
  favours:
    text: AS-34. The dignitaries give points, a plow and camels.
    turns: order
    do: |
      me.points += higher_points[count(higher.huts[me])]
      if me in middle.huts: me.plow = true
      gain_camels(count(lower.huts[me]))
  dismissal:
    text: AS-34. The seated huts go back to their owners.
    do: |
      for player in seated: player.huts += 1
      for dignitary in Dignitary: dignitary.huts = []
  offerings:
    text: AS-35. Each of your ziggurats scores your multiplier, and the track starts again.
    turns: order
    do: |
      me.points += multipliers[me.offering] * count(my_ziggurats)
      me.offering = 0

values:
  seated:
    text: The owner of each seated hut, from the best seat to the worst.
    is: player for dignitary in Dignitary for player in dignitary.huts
  influence:
    args: {player: Player}
    is: sum(dignitary.influence * count(dignitary.huts[player]) for dignitary in Dignitary)
  ranking:
    text: AS-30. By influence, and then by huts. Those still tied stay in order of best seat.
    is: sorted(distinct(seated) by -influence(it), -count(seated[it]))
