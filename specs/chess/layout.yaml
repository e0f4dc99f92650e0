# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Chess
  components:
    Square:
      colour: sand
      items: {
        a1: &dark {colour: brown}, c1: *dark, e1: *dark, g1: *dark,
        b2: *dark, d2: *dark, f2: *dark, h2: *dark,
        a3: *dark, c3: *dark, e3: *dark, g3: *dark,
        b4: *dark, d4: *dark, f4: *dark, h4: *dark,
        a5: *dark, c5: *dark, e5: *dark, g5: *dark,
        b6: *dark, d6: *dark, f6: *dark, h6: *dark,
        a7: *dark, c7: *dark, e7: *dark, g7: *dark,
        b8: *dark, d8: *dark, f8: *dark, h8: *dark,
      }
    Man:
      items:
        white_king: {icon: ♔, colour: white}
        white_queen: {icon: ♕, colour: white}
        white_rook: {icon: ♖, colour: white}
        white_bishop: {icon: ♗, colour: white}
        white_knight: {icon: ♘, colour: white}
        white_pawn: {icon: ♙, colour: white}
        black_king: {icon: ♚, colour: black}
        black_queen: {icon: ♛, colour: black}
        black_rook: {icon: ♜, colour: black}
        black_bishop: {icon: ♝, colour: black}
        black_knight: {icon: ♞, colour: black}
        black_pawn: {icon: ♟, colour: black}
    Player:
      items:
        p1: {icon: ♔, colour: white}
        p2: {icon: ♚, colour: black}
  fields:
    Man.side: {display: hidden}
    Man.role: {display: hidden}
    Player.home: {display: hidden}
    Player.ahead: {display: hidden}
    Player.aslant: {display: hidden}
    Player.unmoved_rooks: {label: may castle with, display: names, logged: false}
    passed: {display: hidden}
    quiet_moves: {label: moves since a capture or a pawn's move, logged: false}
    Player.in_check: {is: in_check, colour: red}
