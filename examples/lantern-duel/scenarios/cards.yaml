playspec: 1
scenario: A response saves a creature, since the top of the stack happens first
start: acting
given:
  p1.hand: [Scorch, Cinder Pup]
  p1.mana: 3
  p2.hand: [Thick Hide]
  p2.mana: 1
  p2.field: [Marsh Hound]
steps:
  - move: [p1 play Scorch, p1 target Marsh_Hound]
  - legal: [p2 respond Thick_Hide, p2 pass]
    move: [p2 respond Thick_Hide, p2 target Marsh_Hound, p1 pass]
    expect: {p2.field: [Marsh Hound], "first(p2.field).wounds": 3, p2.grave: [Thick Hide]}
---
playspec: 1
scenario: A cancelled spell does nothing
start: acting
given: {p1.hand: [Fire Arrow], p1.mana: 2, p2.hand: [Snuff Out], p2.mana: 2}
steps:
  - move: [p1 play Fire_Arrow, p2 respond Snuff_Out, p2 target Fire_Arrow]
    expect: {p2.life: 20, p1.grave: [Fire Arrow], stack: []}
---
playspec: 1
scenario: A response makes tokens for whoever played it
start: acting
given: {p1.hand: [Cinder Pup], p1.mana: 1, p2.hand: [Ambush], p2.mana: 2}
steps:
  - move: [p1 play Cinder_Pup, p2 respond Ambush]
    expect: {p1.field: [Cinder Pup], p2.field: [Frog, Frog]}
---
playspec: 1
scenario: A token that dies is gone, and an Ember Hen leaves two Sparks behind
start: acting
given: {p1.hand: [Wildfire], p1.mana: 5, p2.hand: [], p2.field: [Ember Hen, Frog]}
steps:
  - move: p1 play Wildfire
    expect: {p2.field: [Spark, Spark], p2.grave: [Ember Hen], "count(Card[Frog])": 0}
---
playspec: 1
scenario: A Marsh Hound helps its twin, and not itself
start: acting
cases:
  - {hounds: [Marsh Hound], attack: 2}
  - {hounds: [Marsh Hound, Marsh Hound], attack: 3}
given: {p2.field: "{hounds}"}
steps:
  - expect: {"attack_of(first(p2.field))": "{attack}"}
---
playspec: 1
scenario: A copy is fresh, and leaves no card behind
start: acting
given: {p1.hand: [Still Water, Sinkhole], p1.mana: 7, p2.hand: [], p2.field: [Old Pike]}
steps:
  - move: [p1 play Still_Water, p1 target Old_Pike]
    expect: {p1.field: [Old Pike], p2.field: [Old Pike]}
  - move: [p1 play Sinkhole, p1 target Old_Pike]
    expect: {p1.field: [], p2.field: [Old Pike], p1.grave: [Still Water, Sinkhole]}
---
playspec: 1
scenario: The rival picks what to discard
start: acting
given: {p1.hand: [Pickpocket Fog], p1.mana: 2, p2.hand: [Old Pike, Mud Turtle]}
steps:
  - move: [p1 play Pickpocket_Fog, p2 pass]
  - legal: [p2 card Old_Pike, p2 card Mud_Turtle]
---
playspec: 1
scenario: The last player with any life wins
start: acting
given: {p1.field: [Kiln Brute], p2.life: 5}
steps:
  - move: p1 raid Kiln_Brute
    winners: [p1]
---
playspec: 1
scenario: Both seats may play the same list
decks: {p1: reeds}
steps:
  - expect: {"count((p1.deck + p1.hand)[Old_Pike])": 3, "count((p2.deck + p2.hand)[Old_Pike])": 3}
