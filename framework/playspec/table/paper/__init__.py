"""The table on paper: cards, tokens, boards and the rulebook, to print and cut out."""
