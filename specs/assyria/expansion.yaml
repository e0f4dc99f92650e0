parameters:
  well_points:
    text: What a well scores in each reign.
    is: [6, 5, 4]
    length: count(reign_lengths)..
  first_hut_camels: {is: 3, range: 0.., text: The camels for your first hut on a river.}
  further_hut_camels: {is: 2, range: 0.., text: The camels for each further hut on that river.}
  most_camels: {is: 10, range: 0.., text: The most camels that a player may hold.}

phases:
  expansion:
    text: Each player goes through every step before the next one begins.
    turns: order
    steps: [placing, feeding, famine, digging, income, prestige]
  placing:
    text: AS-10. You must place as many huts as the round's card shows, or as many as you can.
    prompt: >-
      Place {huts_this_round} huts, one at a time. Each must then be fed its hex's crop. On a river
      huts earn camels; on green, 2 points each; on sand, 1.
    repeat: first(reign_cards).value
    if_stuck: end placing
  feeding:
    text: AS-14. You must go on for as long as anything that you hold can feed a hut.
    prompt: Feed your huts with cards of their hexes' crops. Unfed huts are lost.
    repeat: forever
    if_stuck: end feeding
  famine:
    text: AS-15. Your unfed huts leave the map. Those that this cuts off stay.
    do: |
      starved += count(hungry_huts)
      for hex in hungry_huts: return_hut(hex)
  digging:
    prompt: You may dig a well between three of your huts, for points. Or pass.
    optional: true
    repeat: forever
  income:
    text: AS-18. Each river pays for your huts on it, and most for the first.
    do: |
      for river in Region where it.river:
        let huts = count(my_huts where it.region == river)
        if huts > 0: gain_camels(first_hut_camels + further_hut_camels * (huts - 1))
  prestige:
    text: AS-19. Huts score by their region, and each ziggurat piece scores 1.
    do: me.points += sum(hex.region.points for hex in my_huts) + ziggurat_pieces

actions:
  place:
    text: AS-11. Put a hut on an empty hex beside one of your huts or ziggurats.
    in: placing
    if: me.huts > 0
    args: {hex: bordering_hexes where on_map(it) and not it.hut and not it.ziggurat}
    do: |
      me.huts -= 1
      hex.hut = me
  feed:
    text: AS-13, AS-14. A card feeds as many huts as it can, up to its size, and at least one.
    in: feeding
    args:
      card: me.hand where eaters(it)
      hexes: min(card.size, count(eaters(card))) from eaters(card)
    do: |
      for hex in hexes: hex.fed = true
      move card to discards
  use_plow:
    text: AS-13, AS-14. Give up your plow to feed any one hut.
    in: feeding
    if: me.plow
    args: {hex: hungry_huts}
    do: |
      hex.fed = true
      me.plow = false
  dig:
    text: AS-16, AS-17. Dig a well between three of your huts. It scores now, and never again.
    in: digging
    if: wells_left > 0
    args: {site: enclosed_corners where is_well_site(it) and not it.well}
    do: |
      site.well = true
      wells_left -= 1
      me.points += well_points[reign - 1]

values:
  bordering_hexes: distinct(near for hex in my_huts + my_ziggurats for near in neighbours(hex))
  hungry_huts:
    text: AS-12. Every hut on the map must be fed anew each round. Nothing else eats.
    is: my_huts where not it.fed
  eaters:
    text: AS-12, AS-13. The hungry huts on hexes of the card's crop. A wild card suits them all.
    args: {card: Food}
    is: hungry_huts where card == wild or it.crop == card.crop
  my_corners: distinct(corner for hex in my_huts for corner in touching(hex, Corner))
  enclosed_corners: my_corners where all(hex.hut == me for hex in touching(it, Hex))
  is_well_site:
    text: AS-16. Three hexes of the map meet there, and none lies between the rivers.
    args: {corner: Corner}
    is: count(touching(corner, Hex) where on_map(it) and it.region != between) == 3
