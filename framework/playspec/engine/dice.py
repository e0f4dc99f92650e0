"""The engine's generator, for use outside a game."""

from __future__ import annotations

from playspec.runtime import generator, machine


class Dice:
    def __init__(self, stream_seed: int) -> None:
        state = bytearray(8 * machine.header_words(0))
        self._machine = machine.Machine(state, bytearray(8), bytearray(4), {})
        self._machine.game_stream = stream_seed

    @classmethod
    def of_bot(cls, seed: int, seat: int) -> Dice:
        """The stream that a playout with this seed uses for that seat."""
        return cls(generator.derive_seed(seed, 2 + seat))

    def below(self, bound: int) -> int:
        return generator.below(self._machine, machine.GAME_STREAM, bound)

    def seed(self) -> int:
        return generator.next_word(self._machine, machine.GAME_STREAM) % 2**63
