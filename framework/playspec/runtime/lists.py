"""Lists in scratch memory. In a state, a list is its length and then its entries."""

from playspec.runtime.machine import Machine


def save_list(m: Machine, to: int, at: int, length: int) -> None:
    m.numbers[to] = length
    for index in range(length):
        m.numbers[to + 1 + index] = m.scratch[at + index]


def restore_list(m: Machine, source: int, at: int) -> int:
    for index in range(m.numbers[source]):
        m.scratch[at + index] = m.numbers[source + 1 + index]
    return m.numbers[source]


def sort_by_keys(m: Machine, at: int, keys: int, length: int) -> None:
    """A stable insertion sort of two scratch lists, which is quick on the usual sorted input."""
    for done in range(1, length):
        key = m.scratch[keys + done]
        value = m.scratch[at + done]
        index = done
        while index and m.scratch[keys + index - 1] > key:
            m.scratch[keys + index] = m.scratch[keys + index - 1]
            m.scratch[at + index] = m.scratch[at + index - 1]
            index -= 1
        m.scratch[keys + index] = key
        m.scratch[at + index] = value
