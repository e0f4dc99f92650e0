# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Five Tribes for one
  components:
    Player:
      items:
        yazid: {label: Yazid, icon: ♛, colour: red}
  fields:
    white_die: {icon: □}
    black_die: {icon: ■}
    yazids_assassins: {label: Yazid's assassins, display: icons}
