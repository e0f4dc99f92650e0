# How the djinns meet Yazid.

components:
  Djinn:
    text: |
      FS-25, FS-30. Only your djinns work.
      FS-27, FS-29, FS-31. Ba'al, Boaz and Kumarbi need no change, nor does your own turn.
    active_in: p1.djinns
    items:
      marid:
        triggers:
          earn_from_yazid:
            text: FS-18, FS-27, FS-28. Earn first, when he strikes a tile of yours.
            before: strike
            if: tile.camel == owner
            do: reward(owner)
      nekir:
        triggers:
          earn_from_yazid:
            text: FS-27, FS-28. Earn for each tile on which he captures Assassins.
            after: capture
            if: colour == assassin
            do: reward(owner)
