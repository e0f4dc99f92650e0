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
          earn:
            text: FS-29. Earn once for an action that brings you Viziers.
            after: keep
            if: meeple == vizier
            limit: 1 per tribe_action
            do: reward(owner)
          earn_from_yazid:
            text: FS-27, FS-28. Earn for each tile on which he captures Viziers.
            after: capture
            if: colour == vizier
            do: reward(owner)
