# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Chess
  components:
    Square: {colour: sand}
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
    Player.home: {display: hidden}
    Player.ahead: {display: hidden}
    Player.aslant: {display: hidden}
    Player.unmoved_rooks: {label: may castle with}
    passed: {display: hidden}
    quiet_moves: {label: moves since a capture or a pawn's move}
