playspec: 1
scenario: FT-47. Each djinn is worth its printed points
mods: mods/reference.yaml
start: playing
steps:
  - expect:
      Djinn where it.points == 4: [echidna, leta, sibittis, utug]
      Djinn where it.points == 5: [al_amin]
      Djinn where it.points == 6:
        [baal, boaz, bouraq, jafaar, kandicha, kumarbi, marid, monkir, nekir, shamhat]
      Djinn where it.points == 8: [anun_nak, enki, haurvatat, iblis, sloar]
      Djinn where it.points == 10: [hagis, lamia]
---
playspec: 1
scenario: FT-49. Al-Amin makes a good of each two Fakirs, for the largest set that has room
mods: mods/reference.yaml
start: playing
cases:
  - {cards: [fakir], goods: 0}
  - {cards: [fakir, fakir, fakir, fakir], goods: 3}
  - {cards: [fish, fish, silk, fakir, fakir], goods: 8}
  - cards: [ivory, jewels, gold, papyrus, silk, spice, fish, wheat, pottery, fakir, fakir]
    goods: 61
given:
  track: []
  last_round: true
  p1.djinns: [al_amin]
  p1.cards: "{cards}"
  p2.cards: [fakir, fakir]
steps:
  - scores: {p1: {goods: "{goods}"}, p2: {goods: 0}}
---
playspec: 1
scenario: FT-39. Anun-Nak fills an empty bare tile, with the Elder just paid among the draws
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  Tile.camel: {a1: p2}
  Tile.palms: {b2: 1}
  Tile.palaces: {c1: 1}
  bag: [builder]
  p1.djinns: [anun_nak, marid]
  p1.meeples: [elder]
steps:
  - refused:
      - p1 invoke anun_nak elder a1
      - p1 invoke anun_nak elder b2
      - p1 invoke anun_nak elder c1
      - p1 invoke anun_nak elder e5
    move: p1 invoke anun_nak elder c3
    expect: {c3.meeples: [builder, elder], bag: [], p1.coins: 50}
---
playspec: 1
scenario: FT-39. Anun-Nak draws three at most
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  bag: [builder, builder, builder, builder]
  p1.djinns: [anun_nak]
  p1.cards: [fakir]
steps:
  - move: p1 invoke anun_nak fakir c3
    expect: {c3.meeples: [builder, builder, builder], bag: [builder]}
---
playspec: 1
scenario: FT-41. Ba'al pays for later djinns, but not for itself
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [elder], a1: [elder], b3: [elder], c3: [elder], e1: [elder], f1: [elder],
                 e5: [vizier], f5: [vizier]}
  djinn_row: [baal, boaz, jafaar]
steps:
  - move: [p1 lift b1, p1 drop elder a1, p1 summon baal two_elders]
    expect: {p1.coins: 50}
  - move: [p2 lift b3, p2 drop elder c3, p2 summon boaz two_elders]
    expect: {p1.coins: 52, p2.coins: 50}
  - move: [p1 lift e1, p1 drop elder f1, p1 summon jafaar two_elders]
    expect: {p1.coins: 53}
---
playspec: 1
scenario: Boaz protects its holder's Viziers and Elders, and nobody else's
mods: mods/reference.yaml
start: playing
players: 3
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], e5: [vizier], f5: [vizier]}
  p2.djinns: [boaz]
  p2.meeples: [vizier, elder]
  p3.meeples: [elder]
steps:
  - move: [p1 lift b1, p1 drop assassin a1]
  - legal: [p1 kill_held p3 elder]
---
playspec: 1
scenario: Bouraq puts a palace on any Village
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  Tile.camel: {c1: p2}
  p1.djinns: [bouraq]
  p1.meeples: [elder]
steps:
  - legal: [p1 invoke bouraq elder c1, p1 invoke bouraq elder b3, p1 invoke bouraq elder e3,
            p1 invoke bouraq elder c4, p1 invoke bouraq elder a5, p1 pass]
  - move: p1 invoke bouraq elder c1
    expect: {c1.palaces: 1, p1.meeples: []}
---
playspec: 1
scenario: Echidna doubles what Builders earn, Fakirs included (example 3)
mods: mods/reference.yaml
start: playing
cases:
  - {answer: invoke echidna two_elders, coins: 100, elders: 0}
  - {answer: pass, coins: 75, elders: 2}
given:
  Tile.meeples: {b3: [builder], c3: [builder, builder], e5: [vizier], f5: [vizier]}
  p1.djinns: [echidna]
  p1.cards: [fakir, fakir]
  p1.meeples: [elder, elder]
steps:
  - move: [p1 lift b3, p1 drop builder c3, p1 build 2]
  - legal: [p1 invoke echidna two_elders, p1 pass]
  - move: p1 {answer}
    expect: {p1.coins: "{coins}", count(p1.meeples): "{elders}"}
---
playspec: 1
scenario: FT-31, FT-36. Enki plants a palm in the turn that it is gained (example 5)
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {c2: [elder], d2: [elder], e5: [vizier], f5: [vizier]}
  djinn_row: [enki, boaz, jafaar]
  p1.cards: [fakir]
  p2.djinns: [baal]
steps:
  - move: [p1 lift c2, p1 drop elder d2, p1 summon enki elder_and_fakir]
  - refused: p1 invoke enki elder c1
    move: p1 invoke enki elder e2
    expect: {e2.palms: 1, p1.meeples: [], p1.cards: [], p2.coins: 52, djinn_row: [boaz, jafaar]}
---
playspec: 1
scenario: FT-40. Hagis moves a palace within the block, once a turn, even one of Bouraq's
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a3: [vizier], b3: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {b2: p2}
  p1.djinns: [hagis, bouraq]
  p1.meeples: [elder, elder, elder]
steps:
  - move: p1 invoke bouraq elder c1
  - legal: [p1 invoke hagis elder b1, p1 invoke hagis elder b2, p1 invoke hagis elder c2,
            p1 invoke hagis elder d2, p1 invoke hagis elder d1, p1 pass]
  - move: p1 invoke hagis elder b2
    expect: {b2.palaces: 1, c1.palaces: 0, p1.meeples: [elder]}
  - move: [p1 lift a3, p1 drop vizier b3]
    expect: {b3.palaces: 1}
    to_move: [p2]
---
playspec: 1
scenario: Haurvatat makes its holder's palms score 5
mods: mods/reference.yaml
start: playing
given:
  track: []
  last_round: true
  p1.djinns: [haurvatat]
  Tile.camel: {b2: p1, e2: p2}
  Tile.palms: {b2: 2, e2: 2}
steps:
  - scores: {p1: {palms: 10}, p2: {palms: 6}}
---
playspec: 1
scenario: FT-27, FT-42. Iblis kills two on one tile, and Nekir pays once
mods: mods/reference.yaml
start: playing
cases:
  - {victims: [merchant, builder]}
  - {victims: [builder, builder]}
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], c1: "{victims}", a2: [elder],
                 e5: [vizier], f5: [vizier]}
  p1.djinns: [iblis]
  p1.meeples: [elder]
  p2.djinns: [nekir]
steps:
  - move: [p1 lift b1, p1 drop assassin a1, "p1 kill_on_tile 0 c1 {victims[0]}"]
  - legal: [p1 invoke iblis elder builder, p1 pass]
  - move: p1 invoke iblis elder builder
    expect: {c1.meeples: [], c1.camel: p1, count(bag): 5, p2.coins: 52}
---
playspec: 1
scenario: Iblis kills two that one opponent holds, and Kandicha keeps both
mods: mods/reference.yaml
start: playing
players: 3
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], e5: [vizier], f5: [vizier]}
  p1.djinns: [iblis, kandicha]
  p1.cards: [fakir]
  p2.meeples: [vizier, vizier]
  p3.meeples: [elder]
steps:
  - move: [p1 lift b1, p1 drop assassin a1, p1 kill_held p2 vizier]
  - legal: [p1 invoke iblis fakir vizier, p1 pass]
  - move: p1 invoke iblis fakir vizier
    expect: {p1.meeples: [vizier, vizier], p2.meeples: []}
---
playspec: 1
scenario: FT-38. Iblis needs two victims
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], c1: [builder], a2: [builder],
                 e5: [vizier], f5: [vizier]}
  p1.djinns: [iblis]
  p1.meeples: [elder]
  p1.cards: [fakir]
steps:
  - move: [p1 lift b1, p1 drop assassin a1, p1 kill_on_tile 0 c1 builder]
    expect: {c1.camel: p1, a2.meeples: [builder]}
  - refused: p1 invoke iblis elder builder
---
playspec: 1
scenario: Jafaar makes its holder's Viziers score 3, and leaves the bonus alone
mods: mods/reference.yaml
start: playing
given:
  track: []
  last_round: true
  p1.djinns: [jafaar]
  p1.meeples: [vizier, vizier]
  p2.meeples: [vizier]
steps:
  - scores: {p1: {viziers: 6, vizier_lead: 10}, p2: {viziers: 1}}
---
playspec: 1
scenario: FT-42. Kandicha profits from each kill by its colour, and Nekir pays all the same
mods: mods/reference.yaml
start: playing
cases:
  - {victim: merchant, cards: [gold], coins: 50, kept: []}
  - {victim: builder, cards: [], coins: 55, kept: []}
  - {victim: vizier, cards: [], coins: 50, kept: [vizier]}
  - {victim: elder, cards: [], coins: 50, kept: [elder]}
  - {victim: assassin, cards: [], coins: 50, kept: []}
given:
  Tile.meeples: {b1: [assassin], b2: [assassin], c3: ["{victim}"], e5: [vizier], f5: [vizier]}
  deck: [gold, fish]
  p1.djinns: [kandicha]
  p2.djinns: [nekir]
steps:
  - move: [p1 lift b1, p1 drop assassin b2, "p1 kill_on_tile 0 c3 {victim}"]
    expect: {p1.cards: "{cards}", p1.coins: "{coins}", p1.meeples: "{kept}", p2.coins: 52}
---
playspec: 1
scenario: FT-43. Neither Fakirs nor Echidna raise what Kandicha earns for a Builder
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [assassin], b1: [assassin], c3: [builder], e5: [vizier], f5: [vizier]}
  p1.djinns: [kandicha, echidna]
  p1.cards: [fakir]
  p1.meeples: [elder, elder]
steps:
  - move: [p1 lift a1, p1 drop assassin b1, p1 kill_on_tile 1 c3 builder]
    expect: {p1.coins: 55}
  - refused: p1 invoke echidna two_elders
---
playspec: 1
scenario: FT-37. Kumarbi lowers a bid's price a step for each Fakir, and keeps the spot (example 6)
mods: mods/reference.yaml
players: 3
start: bidding
given:
  track: []
  queue: [p1, p2, p3]
  p2.djinns: [kumarbi]
  p2.cards: [fakir, fakir]
  p2.coins: 3
steps:
  - move: p1 bid 5
  - legal: [p2 bid 3, p2 bid 1, p2 bid 0,
            p2 invoke kumarbi 8 3, p2 invoke kumarbi 3 1, p2 invoke kumarbi 3 0,
            p2 invoke kumarbi 1 0]
  - move: [p2 invoke kumarbi 8 3, p3 bid 0]
    expect: {p2.coins: 0, discards: [fakir, fakir]}
    to_move: [p2]
---
playspec: 1
scenario: FT-40. Lamia moves a palm within the block, once a turn, even one of Enki's
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [vizier], b2: [vizier], e5: [vizier], f5: [vizier]}
  p1.djinns: [lamia, enki]
  p1.meeples: [elder, elder, elder]
steps:
  - move: p1 invoke enki elder d1
  - legal: [p1 invoke lamia elder c1, p1 invoke lamia elder c2, p1 invoke lamia elder d2,
            p1 invoke lamia elder e2, p1 invoke lamia elder e1, p1 pass]
  - move: p1 invoke lamia elder c2
    expect: {c2.palms: 1, d1.palms: 0, p1.meeples: [elder]}
  - move: [p1 lift b1, p1 drop vizier b2]
    expect: {b2.palms: 1}
    to_move: [p2]
---
playspec: 1
scenario: FT-43. Leta claims an empty bare tile, which does not act
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  Tile.camel: {a1: p2}
  Tile.palms: {b2: 1}
  p1.djinns: [leta]
  p1.meeples: [elder, elder]
steps:
  - refused:
      - p1 invoke leta two_elders a1
      - p1 invoke leta two_elders b2
      - p1 invoke leta two_elders e5
      - p1 invoke leta elder c1
    move: p1 invoke leta two_elders c1
    expect: {c1.camel: p1, c1.palaces: 0, p1.camels: 10, p1.meeples: []}
---
playspec: 1
scenario: FT-44. Marid pays at once for every drop on a tile that its holder already owns
mods: mods/reference.yaml
start: playing
cases:
  - {holder: p1, camel: p1, first: 51, last: 52}
  - {holder: p2, camel: p2, first: 52, last: 54}
  - {holder: p1, camel: none, first: 51, last: 51}
given:
  Tile.meeples: {a1: [vizier, builder, merchant], d1: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {b1: "{holder}", d1: "{camel}"}
  "{holder}.djinns": [marid]
steps:
  - move: [p1 lift a1, p1 drop builder b1]
    expect: {"{holder}.coins": "{first}"}
  - move: [p1 drop merchant c1, p1 drop vizier d1]
    expect: {"{holder}.coins": "{last}"}
---
playspec: 1
scenario: Monkir pays for each palace that is placed
mods: mods/reference.yaml
start: playing
cases:
  - {holder: p1, placed: 0, coins: 51}
  - {holder: p2, placed: 0, coins: 52}
  - {holder: p2, placed: 10, coins: 50}
given:
  Tile.meeples: {a3: [vizier], b3: [vizier], e5: [vizier], f5: [vizier]}
  Tile.palaces: {c1: "{placed}"}
  "{holder}.djinns": [monkir]
steps:
  - move: [p1 lift a3, p1 drop vizier b3]
    expect: {"{holder}.coins": "{coins}"}
---
playspec: 1
scenario: FT-36, FT-42. Nekir pays for each Assassin action that kills
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], a4: [assassin], a5: [assassin],
                 e1: [assassin], f1: [assassin], a2: [elder], b5: [elder],
                 e5: [vizier], f5: [vizier]}
  p1.djinns: [nekir]
steps:
  - move: [p1 lift b1, p1 drop assassin a1, p1 kill_on_tile 0 a2 elder]
    expect: {p1.coins: 51}
  - move: [p2 lift a4, p2 drop assassin a5, p2 kill_on_tile 0 b5 elder]
    expect: {p1.coins: 53}
  - move: [p1 lift e1, p1 drop assassin f1, p1 spare]
    expect: {p1.coins: 53}
---
playspec: 1
scenario: Shamhat makes its holder's Elders score 4
mods: mods/reference.yaml
start: playing
given:
  track: []
  last_round: true
  p1.djinns: [shamhat]
  p1.meeples: [elder, elder]
  p2.meeples: [elder]
steps:
  - scores: {p1: {elders: 8}, p2: {elders: 2}}
---
playspec: 1
scenario: FT-41. Sibittis shows you alone three djinns, of which you gain one, and Ba'al pays once
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  djinn_deck: [boaz, jafaar, shamhat, marid]
  p1.djinns: [sibittis]
  p1.meeples: [elder, elder]
  p2.djinns: [baal]
steps:
  - move: p1 invoke sibittis two_elders
    sees: {p1: {p1.peek: [boaz, jafaar, shamhat]}, p2: {p1.peek: ["?", "?", "?"]}}
  - legal: [p1 djinn boaz, p1 djinn jafaar, p1 djinn shamhat]
  - move: p1 djinn jafaar
    expect:
      p1.djinns: [sibittis, jafaar]
      djinn_discards: [boaz, shamhat]
      djinn_deck: [marid]
      p2.coins: 52
---
playspec: 1
scenario: Sloar draws the top card for a Fakir, and not for an Elder
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  deck: [gold, fish]
  p1.djinns: [sloar]
  p1.cards: [fakir]
  p1.meeples: [elder]
steps:
  - legal: [p1 invoke sloar fakir, p1 pass]
  - move: p1 invoke sloar fakir
    expect: {p1.cards: [gold], discards: [fakir], deck: [fish]}
---
playspec: 1
scenario: FT-43, FT-45. Utug claims a bare tile with meeples, and a last camel triggers the end
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b2: [builder], c1: [builder], a1: [builder], e5: [vizier], f5: [vizier]}
  Tile.palaces: {c1: 1}
  Tile.camel: {a1: p2}
  p1.djinns: [utug]
  p1.meeples: [elder, elder]
  p1.camels: 1
steps:
  - legal: [p1 invoke utug two_elders b2, p1 invoke utug two_elders e5,
            p1 invoke utug two_elders f5, p1 pass]
  - move: p1 invoke utug two_elders b2
    expect: {b2.camel: p1, b2.meeples: [builder], b2.palms: 0, last_round: true}
---
playspec: 1
scenario: FT-36. A paid power works once in each marker's turn
mods: mods/reference.yaml
start: playing
given:
  track: [p1, p1, p2]
  Tile.meeples: {a3: [vizier], b3: [vizier], e5: [vizier], f5: [vizier]}
  p1.djinns: [enki]
  p1.meeples: [elder, elder]
steps:
  - move: p1 invoke enki elder e2
  - legal: [p1 lift a3, p1 lift b3, p1 lift e5, p1 lift f5]
  - move: [p1 lift a3, p1 drop vizier b3]
    expect: {track: [p2]}
  - move: p1 invoke enki elder e2
    expect: {e2.palms: 2}
---
playspec: 1
scenario: FT-11, FT-37. Free powers are offered between the steps of your turn, and at no other time
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [builder], c1: [builder], e5: [vizier], f5: [vizier]}
  p1.djinns: [enki]
  p1.meeples: [elder]
  p1.cards: [fish]
steps:
  - allowed: p1 invoke enki elder e2
    move: [p1 pass, p1 lift b1]
  - legal: [p1 drop builder c1]
    move: p1 drop builder c1
  - allowed: p1 invoke enki elder e2                    # after control
    expect: {c1.camel: p1}
  - move: p1 pass
  - legal: [p1 build 0]
    move: p1 build 0
  - allowed: p1 invoke enki elder e2                    # after the tribe
    expect: {p1.coins: 54, c1.palaces: 0}
  - move: p1 pass
  - allowed: p1 invoke enki elder e2                    # after the tile
    expect: {c1.palaces: 1}
  - move: [p1 pass, p1 sell fish]
  - allowed: p1 invoke enki elder e2                    # after the sale
    move: p1 pass
  - legal: [p2 lift e5, p2 lift f5]
---
playspec: 1
scenario: FT-38. A power that could do nothing cannot be paid for
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  Tile.palms: {e2: 12}
  Tile.palaces: {c1: 10}
  p1.djinns: [bouraq, enki, leta, utug, sibittis, sloar, anun_nak]
  p1.meeples: [elder, elder]
  p1.cards: [fakir]
  p1.camels: 0
  deck: []
  djinn_deck: []
steps:
  - refused:
      - p1 invoke anun_nak fakir a1
      - p1 invoke bouraq elder b3
      - p1 invoke enki elder b2
      - p1 invoke leta two_elders a1
      - p1 invoke utug two_elders e5
      - p1 invoke sibittis two_elders
      - p1 invoke sloar fakir
  - move: p1 invoke anun_nak elder a1
    expect: {a1.meeples: [elder]}
---
playspec: 1
scenario: FT-36. An opponent's Enki, Echidna and Hagis do nothing in your turn
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [builder], c1: [builder], a5: [vizier], a4: [vizier]}
  p1.meeples: [elder, elder]
  p2.djinns: [enki, echidna, hagis]
  p2.meeples: [elder, elder]
steps:
  - move: [p1 lift b1, p1 drop builder c1, p1 build 0]
    expect: {p1.coins: 54, c1.palaces: 1, track: [p1, p2]}
---
playspec: 1
scenario: FT-36. An opponent's Iblis, Kandicha and Lamia do nothing in your turn
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], b2: [assassin], c2: [builder, builder],
                 e5: [vizier], f5: [vizier]}
  p1.meeples: [elder]
  p2.djinns: [iblis, kandicha, lamia]
  p2.meeples: [elder]
steps:
  - move: [p1 lift b1, p1 drop assassin b2, p1 kill_on_tile 0 c2 builder]
    expect: {p1.coins: 50, p2.coins: 50, c2.meeples: [builder], b2.palms: 1}
