playspec: 1
mod: spring-tide
extends: sea-wall
text: The last wave is 1 higher, but every wave that is met exactly gives back a flare.
triggers:
  highest_last:
    modifies: wave_height
    if: not sea
    is: result + 1
  perfect_fit:
    before: crash
    if: wall_height == wave_height
    do: flares += 1
