"""The one generator: SplitMix64, with Lemire's exact method for a number below a bound."""

from playspec.runtime.bits import shift_right, signed, wrapping_add, wrapping_mul
from playspec.runtime.machine import (
    BOT_STREAMS,
    GAME_STREAM,
    OF_A_DIE,
    OF_PIECES,
    ROLLED,
    STREAM_STRIDE,
    UNDECIDED_CHANCE,
    Machine,
)
from playspec.runtime.signals import tell

GAMMA = signed(0x9E3779B97F4A7C15)
FIRST_MIXER = signed(0xBF58476D1CE4E5B9)
SECOND_MIXER = signed(0x94D049BB133111EB)
LOW_HALF = 2**32 - 1


def mix(word: int) -> int:
    word = wrapping_mul(word ^ shift_right(word, 30), FIRST_MIXER)
    word = wrapping_mul(word ^ shift_right(word, 27), SECOND_MIXER)
    return word ^ shift_right(word, 31)


def derive_seed(seed: int, number: int) -> int:
    """The seed of stream `number` of a game."""
    return mix(wrapping_add(mix(seed), wrapping_mul(number + 1, GAMMA)))


def game_seed(seed: int, number: int) -> int:
    """The seed of game `number` of a run: 48 bits, so that a spreadsheet keeps every digit."""
    return shift_right(derive_seed(~seed, number), 16)


def seed_streams(m: Machine, seed: int) -> None:
    m.game_stream = derive_seed(seed, 0)
    m.clock_stream = derive_seed(seed, 1)
    for player in range(1, m.seats + 1):
        m.bot_stream[player] = derive_seed(seed, 1 + player)


def bot_stream(player: int) -> int:
    return BOT_STREAMS + player * STREAM_STRIDE


def next_word(m: Machine, stream: int) -> int:
    word = wrapping_add(m.words[stream], GAMMA)
    m.words[stream] = word
    return mix(word)


def below(m: Machine, stream: int, bound: int) -> int:
    """Uniform from 0 to `bound - 1`, for a bound from 1 to 2**31 - 1."""
    while True:
        product = shift_right(next_word(m, stream), 32) * bound
        low = product & LOW_HALF
        if low >= bound or low >= (LOW_HALF + 1) % bound:
            return product >> 32


def by_chance(m: Machine, bound: int, about: int, kind: int, at: int) -> int:
    """All the rules' chance, as a number below `bound`. `kind` and `at` locate its pieces.

    Where chance is explicit, the given outcomes are used. The host hears of the first that is
    lacking, and throws away what follows.
    """
    if m.checked:  # noqa: SIM102 - alone, the test is dropped from the fast build unread
        if m.chance_is_explicit and bound > 1:
            used = m.outcomes_used
            m.outcomes_used = used + 1
            if used < m.outcomes_given:
                return m.outcomes[used]
            if used == m.outcomes_given:
                m.host(UNDECIDED_CHANCE, about, bound, kind, at)
    return below(m, GAME_STREAM, bound)


def roll(m: Machine, sides: int) -> int:
    value = by_chance(m, sides, OF_A_DIE, 0, 0) + 1
    return tell(m, ROLLED, sides, value, 0, 0) or value


def pick_some(m: Machine, kind: int, at: int, length: int, wanted: int) -> None:
    """Brings `wanted` random entries of a scratch list to its front, keeping the rest in order."""
    for done in range(wanted):
        chosen = at + done + by_chance(m, length - done, OF_PIECES, kind, at + done)
        value = m.scratch[chosen]
        for index in range(chosen, at + done, -1):
            m.scratch[index] = m.scratch[index - 1]
        m.scratch[at + done] = value
