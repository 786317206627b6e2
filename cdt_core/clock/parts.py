"""What a piece of ink is for."""

from enum import IntEnum


class Part(IntEnum):
    FACE = 0
    NUMERAL = 1
    HAND = 2
    TICK = 3
    SPOKE = 4
    WRITING = 5
    OTHER = 6
    CROSSED_OUT = 7
