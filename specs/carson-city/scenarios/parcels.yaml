playspec: 1
scenario: CC-22, example 1. A mountain beside a house, a saloon and a mountain costs $5
players: 2
start: resolution
given:
  Player.money: {}
  Parcel.owner: {e4: p2, d5: p1}
  Parcel.tile: {d4: mountain, c3: house, e4: saloon, d5: mountain, d6: mountain}
  Spot.cowboys: {d4: {p1: 1}}
steps:
  - legal: [p1 buy_parcel d4, p1 pass]
    move: p1 buy_parcel d4
    expect: {p1.money: 10, Parcel.d4.owner: p1}
---
playspec: 1
scenario: CC-22. Several parcels may be bought, if you can pay, up to 12 in all
players: 2
start: resolution
given:
  p1.money: 3
  Parcel.owner: {a1: p1, b1: p1, c1: p1, d1: p1, e1: p1, f1: p1, g1: p1, h1: p1, a2: p1, b2: p1}
  Parcel.tile: {g7: mountain, g8: mountain, h7: mountain}
  Spot.cowboys: {a8: {p1: 1}, b8: {p1: 1}, c8: {p1: 1}, h8: {p1: 1}, gambling: {p2: 1}}
  p1.supply: 0
steps:
  - legal: [p1 buy_parcel a8, p1 buy_parcel b8, p1 buy_parcel c8, p1 pass]
    move: [p1 buy_parcel c8, p1 buy_parcel a8]
    expect: {p1.money: 1, Parcel.b8.owner: none, p1.supply: 4}
    to_move: [p2]
---
playspec: 1
scenario: CC-23. The earliest duellist picks each duel, and the buying comes after them all
players: 3
start: resolution
given:
  order: [p3, p2, p1]
  Parcel.owner: {}
  Player.supply: {p1: 0, p2: 0, p3: 0}
  Spot.cowboys:
    a8: {p1: 1, p2: 1}
    b8: {p1: 1, p2: 1}
    c8: {p1: 1, p3: 1}
    d8: {p3: 1}
force: {roll: [1, 6, 6, 1, 1, 6]}
steps:
  - legal: [p3 fight c8]
    move: p3 fight c8
  - legal: [p2 fight a8, p2 fight b8]
    move: [p2 fight b8, p2 fight a8]
  - legal: [p3 buy_parcel d8, p3 pass]
    move: p3 pass
  - legal: [p2 buy_parcel b8, p2 pass]
    move: p2 buy_parcel b8
  - legal: [p1 buy_parcel a8, p1 buy_parcel c8, p1 pass]
