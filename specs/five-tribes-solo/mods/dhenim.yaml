playspec: 1
mod: dhenim
extends: five-tribes-solo
text: FS-2. Shuffle in the promo djinn.
components:
  Djinn:
    items:
      dhenim:
        text: Earn whenever someone takes Viziers.
        points: 6
        triggers:
          earn: {after: keep, if: meeple == vizier, limit: 1 per turn, do: reward(owner)}
          earn_from_yazid: {after: capture, if: colour == vizier, do: reward(owner)}
