playspec: 1
mod: as-reviewed
extends: dino-business
text: A dinosaur may go into any empty pen of the open island, even if one of its own diet is free.
values:
  pens_for:
    text: DB-18, DB-19. Any empty pen. One that does not suit the dinosaur forfeits its value.
    is: empty_pens
