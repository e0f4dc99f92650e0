# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Chunky Fighters
  components:
    Fighter: {title: Fighters, look_of: player, caption: ""}
    Part:
      items:
        head: {colour: yellow}
        body: {colour: orange}
        legs: {colour: teal}
    Character:
      items:
        knight: {icon: ♞, colour: blue}
        wizard: {icon: ✦, colour: purple}
        soldier: {icon: ♜, colour: green}
        monster: {icon: Ω, colour: red}
  fields:
    Fighter.character: {display: names}
    Fighter.weapon: {colour: red}
    Fighter.knocked_out: {is: starter and this not in living, display: faded}
    active: {logged: false}
    defender: {logged: false}
    damage: {only_if_any: true, logged: false}
    starter: {display: hidden}
    turns_taken: {display: hidden}
    location: {label: hit on, logged: false}
  actions:
    called_shot: {label: aim a called shot at}
    first_aid: {label: give first aid to}
    change_again: {label: roll the weapon again}
