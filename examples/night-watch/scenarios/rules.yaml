playspec: 1
scenario: Thieves see each other, and guards see only themselves
start: naming
given: {p1.role: guard, p2.role: thief, p3.role: guard, p4.role: guard, p5.role: thief}
steps:
  - sees:
      p1: {p1.role: guard, p2.role: "?", p3.role: "?"}
      p2: {p1.role: "?", p2.role: thief, p5.role: thief}
---
playspec: 1
scenario: Votes stay secret, and only a thief may steal
start: naming
given: {p1.role: guard, p2.role: thief, p3.role: guard, p4.role: guard, p5.role: thief}
steps:
  - move: [p1 name p1 p2, p1 cast aye, p2 cast aye, p3 cast nay, p4 cast nay, p5 cast aye]
    sees: {p3: {p3.vote: nay, p4.vote: "?"}}
  - legal: [p1 keep_watch patrol, p2 keep_watch patrol, p2 keep_watch steal]
    move: [p1 keep_watch patrol, p2 keep_watch steal]
    expect: {robberies: 1, quiet_nights: 0, captain: p2}
    sees: {p1: {p2.deed: "?"}}
---
playspec: 1
scenario: A third refusal is a robbery, and a third robbery wins for the thieves
start: naming
given:
  {p1.role: guard, p2.role: thief, p3.role: guard, p4.role: guard, p5.role: thief, refusals: 2, robberies: 2}
steps:
  - move: [p1 name p1 p3, p1 cast aye, p2 cast nay, p3 cast aye, p4 cast nay, p5 cast nay]
    winners: [p2, p5]
---
playspec: 1
scenario: A captain inspects once, without seeing the card, and still names a watch
start: naming
given: {p1.role: guard, p2.role: thief, p3.role: guard, p4.role: guard, p5.role: thief}
steps:
  - move: p1 inspect p2
    sees: {p1: {p2.role: "?"}}
  - refused: p1 inspect p3
    allowed: p1 name p1 p3
