playspec: 1
name: five-dice
text: Roll five dice up to three times, and fill one of thirteen boxes. There is no bonus for a second five of a kind.
players: 1

components:
  Box:
    fields: {face: int, is_filled: bool, points: int}
    items:
      ones: {face: 1}
      twos: {face: 2}
      threes: {face: 3}
      fours: {face: 4}
      fives: {face: 5}
      sixes: {face: 6}
      three_alike: {}
      four_alike: {}
      full_house: {}
      short_straight: {}
      long_straight: {}
      five_alike: {}
      anything: {}
  Table:
    fields: {dice: list of 1..6, rolls: int}

phases:
  main: {steps: [first_roll, turn], repeat: 13}
  first_roll: |
    dice = sorted(roll(6) for die in 1..5)
    rolls = 1
  turn: {repeat: forever}

actions:
  keep:
    in: turn
    if: rolls < 3
    args: {kept: 0..4 from dice}
    do: |
      dice = sorted(kept + (roll(6) for die in 1..5 - count(kept)))
      rolls += 1
  fill:
    in: turn
    args: {box: Box where not it.is_filled}
    do: |
      box.points = worth(box)
      box.is_filled = true
      end turn

values:
  most_alike: max(count(dice where it == die) for die in dice)
  has_run:
    args: {length: int}
    is: any(all(low + step in dice for step in 0..length - 1) for low in 1..3)
  worth:
    args: {box: Box}
    is: |
      if box.face: return sum(dice where it == box.face)
      if box == three_alike: return sum(dice) if most_alike >= 3 else 0
      if box == four_alike: return sum(dice) if most_alike >= 4 else 0
      if box == full_house: return 25 if most_alike == 3 and count(distinct(dice)) == 2 else 0
      if box == short_straight: return 30 if has_run(4) else 0
      if box == long_straight: return 40 if has_run(5) else 0
      if box == five_alike: return 50 if most_alike == 5 else 0
      return sum(dice)
  upper: sum(box.points for box in Box where it.face)

scoring:
  lines:
    boxes: sum(box.points for box in Box)
    bonus: 35 if upper >= 63 else 0
