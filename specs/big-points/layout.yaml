# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Big Points
  components:
    Space:
      title: Path
      columns: 14
      items:
        0: {label: start}
    Pawn:
      title: Staircase
      look_of: colour
      caption: ""
      items:
        red: {icon: ♙R}
        yellow: {icon: ♙Y}
        green: {icon: ♙G}
        blue: {icon: ♙B}
        purple: {icon: ♙P}
    Disc:
      items:
        red: {icon: R}
        yellow: {icon: Y}
        green: {icon: G}
        blue: {icon: B}
        purple: {icon: P}
        white: {icon: W}
        black: {icon: K}
  fields:
    box: {display: hidden}
    Pawn.step: {label: points a disc}
  actions:
    advance: {label: advance the pawn}
    spend_black: {label: spend a black disc on}
    space: {label: take the disc on space}
