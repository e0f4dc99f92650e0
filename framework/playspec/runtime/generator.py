"""The one generator: SplitMix64, with Lemire's exact method for a number below a bound."""

from playspec.runtime.bits import shift_right, signed, wrapping_add, wrapping_mul
from playspec.runtime.machine import BOT_STREAMS, STREAM_STRIDE, Machine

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
