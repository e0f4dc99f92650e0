"""Named places in a block of memory, which are numbered in the order of their declarations."""

from __future__ import annotations


class Cell:
    """One word. On the class it reads as its index; on an instance, as its value."""

    def __init__(self, bank: str, at: int) -> None:
        self.bank, self.at = bank, at

    def __get__(self, machine: object, _: type) -> int:
        value: int = getattr(machine, self.bank)[self.at] if machine else self.at
        return value

    def __set__(self, machine: object, value: int) -> None:
        getattr(machine, self.bank)[self.at] = value


class Row:
    """An array, whose element `i` is element `at + i * stride` of its bank.

    One that has no fixed place begins further on by the value of its `base`.
    """

    def __init__(self, bank: str, at: int, stride: int = 1, base: Cell | None = None) -> None:
        self.bank, self.at, self.stride, self.base = bank, at, stride, base

    def __get__(self, machine: object, owner: type) -> memoryview:
        start = self.at + (self.base.__get__(machine, owner) if self.base else 0)
        row: memoryview = getattr(machine, self.bank)[start :: self.stride]
        return row


class Block:
    """Hands out the words of a bank. `size` is how many are taken so far."""

    def __init__(self, bank: str) -> None:
        self.bank, self.size = bank, 0

    def cell(self) -> Cell:
        return Cell(self.bank, self._take(1))

    def row(self, length: int) -> Row:
        return Row(self.bank, self._take(length))

    def _take(self, words: int) -> int:
        self.size += words
        return self.size - words


class Records:
    """An array of records that begins at `start`, with the record numbered `first`.

    Each field is a row, indexed by the record's number. `size` is the words in one record.
    """

    def __init__(self, bank: str, start: int = 0, first: int = 0, base: Cell | None = None) -> None:
        self.bank, self.start, self.size, self.base = bank, start, 0, base
        self._first = first
        self._fields: list[tuple[Row, int]] = []  # each with how many of its elements fill a word

    def field(self) -> Row:
        return self._add_word(self.bank, 1)[0]

    def halves(self) -> tuple[Row, Row]:
        """Two fields of 32 bits in the room of one. Only a state can be seen as such `numbers`."""
        one, other = self._add_word("numbers", 2)
        return one, other

    def _add_word(self, bank: str, parts: int) -> list[Row]:
        word = self.start + self.size * (1 - self._first)
        added = [
            Row(bank, parts * word + part, parts * self.size, self.base) for part in range(parts)
        ]
        self._fields += [(row, parts) for row in added]
        self.size += 1
        for row, scale in self._fields:  # every record has just grown by a word
            row.stride += scale
            row.at -= scale * self._first
        return added
