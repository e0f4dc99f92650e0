# Final scoring, and what a report of many games shows.

parameters:
  track_top: {is: 15, range: 0.., text: "EN-5, EN-40. The most that one track scores."}
  connection_glory: {is: 1, text: EN-39. For each connection that you control.}
  slavery_penalty: {is: 1, text: EN-41. For each face-down Slavery card.}
  no_governor_glory: {is: 3, text: EN-42. For holding no Governor.}
  markers_per_glory: {is: 3, range: 1.., text: EN-42. The harbor markers that score 1.}

values:
  track_glory:
    text: EN-40. A track scores point for point.
    args: {value: int}
    is: min(value, track_top)

scoring:
  text: EN-43. The most Glory wins, and a tie is shared.
  lines:
    cities:
      text: EN-39. Each city that you hold.
      is: sum(city.glory for city in cities_of(me))
    connections:
      text: EN-39. Each connection that you control.
      is: connection_glory * count(Connection where controls(me, it))
    tracks:
      text: EN-40. Each of the four status tracks.
      is: >
        track_glory(industry(me)) + track_glory(culture(me))
        + track_glory(finance(me)) + track_glory(politics(me))
    building_icons:
      text: EN-41. The Glory on your buildings.
      is: sum(each.glory for each in buildings_of(me))
    card_icons:
      text: EN-41. The Glory on the cards that you hold.
      is: sum(card.glory for card in me.cards)
    discarded_slavery:
      text: EN-38, EN-41. Only face-down Slavery cards cost Glory.
      is: -slavery_penalty * count(me.face_down)
    no_governor:
      text: EN-42. A bonus for holding no Governor.
      is: 0 if any(card.governor for card in me.cards) else no_governor_glory
    harbor_markers:
      text: EN-42. Markers left in the harbor.
      is: me.harbor // markers_per_glory

metrics:
  regions_opened: count(overseas where is_open(it))
  cities_held: count(City where it.holder)
  cards_held: sum(count(player.cards) for player in players)
  action_tokens_spent: count(spent)
  abolitions: 1 if abolished else 0
