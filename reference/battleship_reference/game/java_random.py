"""`java.util.Random`, by the algorithm that its API documentation fixes."""

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1
_INT_RANGE = 1 << 31


class JavaRandom:
    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _MASK

    def _next_31_bits(self) -> int:
        self._state = (self._state * _MULTIPLIER + 0xB) & _MASK
        return self._state >> 17

    def next_int(self, bound: int) -> int:
        if bound & (bound - 1) == 0:
            return (bound * self._next_31_bits()) >> 31
        while True:
            bits = self._next_31_bits()
            value = bits % bound
            # Java draws again when this sum overflows an int.
            if bits - value + (bound - 1) < _INT_RANGE:
                return value
