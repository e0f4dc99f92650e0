playspec: 1
mod: idle-loses
extends: super-circles
text: Nobody wins when time runs out, which tells that ending apart from the end of a stall.
phases:
  next_move:
    if_late: lose players "time ran out"
