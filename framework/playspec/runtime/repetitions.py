"""The positions that a game remembers, each as a key of 64 bits.

They are a list of numbers. It opens with a Bloom filter of `cells` numbers, which spares most
searches, and then has the two halves of each key.
"""

from playspec.runtime.bits import shift_left, shift_right, wrapping_add
from playspec.runtime.generator import GAMMA, LOW_HALF, mix
from playspec.runtime.machine import Machine

SIGN_OF_HALF = 2**31


def stir(key: int, word: int) -> int:
    """The key with one more word of the position."""
    return mix(wrapping_add(key, GAMMA) ^ word)


def as_number(word: int) -> int:
    """Its lower half, with a sign."""
    return ((word & LOW_HALF) ^ SIGN_OF_HALF) - SIGN_OF_HALF


def filter_cell(at: int, cells: int, key: int) -> int:
    return at + 1 + (shift_right(key, 32) * cells >> 32)


def times_seen(m: Machine, at: int, cells: int, key: int) -> int:
    if not m.numbers[filter_cell(at, cells, key)] & shift_left(1, key & 31):
        return 0
    low = as_number(key)
    high = as_number(shift_right(key, 32))
    times = 0
    for index in range((m.numbers[at] - cells) >> 1):
        entry = at + 1 + cells + 2 * index
        times += (m.numbers[entry] == low) & (m.numbers[entry + 1] == high)
    return times


def remember_key(m: Machine, at: int, cells: int, key: int) -> None:
    cell = filter_cell(at, cells, key)
    m.numbers[cell] = as_number(m.numbers[cell] | shift_left(1, key & 31))
    end = at + 1 + m.numbers[at]
    m.numbers[end] = as_number(key)
    m.numbers[end + 1] = as_number(shift_right(key, 32))
    m.numbers[at] += 2


def forget_keys(m: Machine, at: int, cells: int) -> None:
    for index in range(m.numbers[at]):
        m.numbers[at + 1 + index] = 0
    m.numbers[at] = cells
