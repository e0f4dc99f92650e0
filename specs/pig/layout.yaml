# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Pig
  fields:
    at_stake: {colour: yellow}
    decisions: {display: hidden}
  actions:
    stop: {label: stop and bank}
