parameters:
  group_points: {is: 2, text: For each dinosaur of a group after the first.}
  award: {is: 3, text: The points for having the most dinosaurs on an island.}
  shared_award: {is: 1, text: The points for each player who ties for the most.}

phases:
  hatching:
    text: DB-17. After any action you may hatch one egg.
    prompt: You may hatch an egg, paying its R, G and T, into a pen of the open island. Or pass.
    optional: true
  island_scoring:
    text: DB-27, DB-28. Each player scores and discards their hatched cards, and keeps all else.
    turns: players
    do: |
      me.points += fame_and_pens + herd_points + award_points
      move me.hatched to discards

actions:
  hatch:
    text: DB-16, DB-20. Pay what the egg shows, turn it face up, and put its dinosaur in a pen.
    in: hatching
    args:
      card: me.eggs where can_pay(it)
      space: pen.space for pen in pens_for(card)
    do: |
      me.stock[red] -= card.red
      me.stock[green] -= card.green
      me.stock[tech] -= card.tech
      move card to me.hatched
      let pen = first(pens where it.space == space)
      pen.keeper = me
      pen.unsuitable = not suits(card, pen)

values:
  pens:
    text: DB-2, DB-27. Only the current island takes dinosaurs, and only it scores.
    is: Pen where it.island == current_island
  empty_pens: pens where not it.keeper
  can_pay:
    args: {card: Egg}
    is: me.stock[red] >= card.red and me.stock[green] >= card.green and me.stock[tech] >= card.tech
  suits:
    text: DB-18. A pen suits its own diet, or any if it has none. Every pen suits an omnivore.
    args: {card: Egg, pen: Pen}
    is: not pen.diet or card.diet in [pen.diet, omnivore]
  pens_for:
    text: DB-18, DB-19. An empty pen that suits the dinosaur or, failing that, any empty pen.
    args: {card: Egg}
    is: (empty_pens where suits(card, it)) or empty_pens

  herd:
    text: The pens of the current island that hold a player's dinosaurs.
    args: {player: Player}
    is: pens where it.keeper == player
  fame_and_pens:
    text: DB-19, DB-24. A dinosaur scores its fame, and the value of its pen if that suits it.
    is: |
      let fame = sum(card.fame for card in me.hatched)
      return fame + sum(pen.value for pen in herd(me) where not it.unsuitable)
  herd_points:
    text: DB-25. In each connected group, every dinosaur but one scores.
    is: |
      let spaces = pen.space for pen in herd(me)
      return group_points * (count(spaces) - count(groups(spaces)))
  award_points:
    text: DB-26, DB-30. The most dinosaurs earn the award, or less in a tie. None earn nothing.
    is: |
      let most = max(count(herd(player)) for player in players)
      let leaders = players where count(herd(it)) == most
      if most == 0 or me not in leaders: return 0
      return award if count(leaders) == 1 else shared_award
