# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Five Tribes for one
  components:
    Player:
      items:
        yazid: {label: Yazid, icon: ♛, colour: red}
  fields:
    white_die: {label: column die, icon: □, logged: false}
    black_die: {label: row die, icon: ■, logged: false}
    yazids_assassins: {label: Yazid's assassins, display: icons}
    threatened:
      text: What Yazid strikes with this roll. If none is marked, you pick.
      is: |
        if black_die < 6: return rolled_column where it.row == black_die
        if count(rolled_column) < 2: return rolled_column
        return [max(rolled_column by it.row), min(rolled_column by it.row)]
      icon: "!"
      colour: red
    assassins_until_you_lose: {is: 7 - count(yazids_assassins)}
    Player.viziers: {is: "count(me.meeples[vizier])", icon: V, colour: yellow}
  actions:
    wait: {label: let Yazid go first}
    outbid: {label: pay to go first and reroll}
