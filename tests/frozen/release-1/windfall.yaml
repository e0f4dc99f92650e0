playspec: 1
mod: windfall
extends: orchard
plugins: [gardener]
components:
  Fruit:
    items: [{generate: plums, most: 2}]
triggers:
  blow: {after: setup, do: give_windfall()}
metrics:
  all_fruit: total_worth(Fruit)
