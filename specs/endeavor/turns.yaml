# A turn of the action phase. The actions themselves are with the map and the cards.

components:
  Deed:
    text: EN-18. The five actions, and the harbor markers that each one takes.
    fields: {markers: int}
    items:
      ship: {markers: 1}
      occupy: {markers: 1}
      attack: {markers: 2}
      draw: {markers: 0}
      pay: {markers: 0}
  Token:
    table: tables/tokens.csv
    fields:
      industry: int
      culture: int
      finance: int
      politics: int
      deeds: list of Deed
  Player:
    fields:
      tokens: zone of Token
      passed: {type: bool, resets: acting}
  Table:
    fields:
      spent: zone of Token
      granted: {type: list of Deed, text: What the building or token in use still allows.}
      acting_in: {type: optional Region, text: Where this turn's first action was.}

phases:
  first_action:
    prompt: "Carry out the action: {granted}."
  second_action:
    prompt: "You may also do this in the same region: {granted}. Or pass."
    optional: true

actions:
  activate:
    text: EN-14, EN-16, EN-18. Put a marker on a vacant building, and do its action.
    in: acting
    args: {workplace: me.vacant}
    if: any(possible(deed, me.harbor - 1) for deed in workplace.deeds)
    do: |
      me.harbor -= 1
      move workplace to me.staffed
      carry_out(workplace.deeds, workplace.both)
  spend:
    text: EN-17, EN-18. Give up an action token, and do its action.
    in: acting
    args: {token: me.tokens}
    if: any(possible(deed, me.harbor) for deed in token.deeds)
    do: |
      move token to spent
      carry_out(token.deeds, false)
  pass_round:
    text: EN-15, EN-33. Take no more turns this round, and discard down to your card limit.
    in: acting
    do: |
      me.passed = true
      keep_card_limit()
  pay:
    text: EN-32. Free one of your buildings, so that it can be used again.
    in: [first_action, second_action]
    args: {workplace: payable}
    if: may(Deed.pay)
    do: |
      granted = granted - [Deed.pay]
      recall_marker(workplace)

effects:
  carry_out:
    text: EN-19. Do one of these actions. Then, for "X + Y", you may do the other.
    args: {deeds: list of Deed, both: bool}
    do: |
      granted = deeds
      run first_action
      if both: run second_action
      granted = []
      acting_in = none
  begin:
    text: EN-16, EN-19. An action takes its markers from the harbor, and fixes the turn's region.
    args: {deed: Deed, region: Region}
    do: |
      me.harbor -= deed.markers
      granted = granted - [deed]
      acting_in = region

values:
  possible:
    text: EN-18. Whether you could complete an action, with so many markers in the harbor.
    args: {deed: Deed, markers: int}
    is: |
      if markers < deed.markers: return false
      if deed == Deed.ship: return any(overseas)
      if deed == Deed.occupy: return any(empty_cities)
      if deed == Deed.attack: return any(rival_cities)
      if deed == Deed.draw: return any(drawable)
      return any(payable)
  may:
    args: {deed: Deed}
    is: deed in granted and me.harbor >= deed.markers
  same_region:
    text: EN-19. A second action stays in the region of the first.
    args: {region: Region}
    is: not acting_in or region == acting_in
  payable: me.staffed where it.level < top_level
