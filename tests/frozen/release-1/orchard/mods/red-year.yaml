playspec: 1
mod: red-year
extends: orchard
text: Red fruit is worth double.
triggers:
  doubled: {modifies: worth_of, if: fruit.colour == red, is: 2 * result}
