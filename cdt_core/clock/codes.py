"""The identity of everything that can be said of a clock. Codes are saved and exported: add, but never rename."""

from enum import StrEnum, auto


class CriterionCode(StrEnum):
    """With hyphens for underscores, these are also the FHIR codes."""

    # The Shulman rubric
    LOOKS_LIKE_A_CLOCK = auto()
    ALL_NUMERALS_PRESENT = auto()
    NO_EXTRA_NUMERALS = auto()
    CLOCKWISE_ORDER = auto()
    SPACING = auto()
    TWELVE_AT_THE_TOP = "12_at_the_top"
    NUMERALS_INSIDE_AND_UPRIGHT = auto()
    NO_GUIDE_SPOKES = auto()
    NO_SEVERE_DISORDER = auto()
    TWO_HANDS = auto()
    HANDS_START_AT_A_HUB = auto()
    HOUR_HAND = auto()
    MINUTE_HAND = auto()
    ONE_CIRCLE = auto()
    # The points of Suermann et al.
    NUMERALS_FOUND = auto()
    NUMERALS_IN_THEIR_BOX = auto()
    VERTICAL_SYMMETRY = auto()
    HORIZONTAL_SYMMETRY = auto()
    EVEN_SPACING = auto()
    TOTAL_POINTS = auto()
    HANDS = auto()
    # Of a fault that a clinician added, and for which the scheme has no criterion
    NO_OTHER_FAULT = auto()


class FindingCode(StrEnum):
    STIMULUS_BOUND_HAND = auto()
    REVERSED_LENGTHS = auto()
    PERSEVERATION = auto()
    EMPTY_HALF = auto()
    COUNTER_CLOCKWISE = auto()
    WRITING = auto()
    CIRCLE_PERSEVERATION = auto()
    SELF_CORRECTION = auto()


class FaultCode(StrEnum):
    NOT_A_CLOCK = auto()
    OMITTED_NUMERALS = auto()
    REPEATED_NUMERALS = auto()
    NUMERALS_BEYOND_TWELVE = auto()
    ILLEGIBLE_NUMERALS = auto()
    COUNTER_CLOCKWISE = auto()
    NUMERALS_OUT_OF_ORDER = auto()
    UNEVEN_SPACING = auto()
    EMPTY_SIDE = auto()
    TURNED_DIAL = auto()
    NO_CIRCLE = auto()
    REPEATED_CIRCLE = auto()
    NUMERALS_OUTSIDE = auto()
    NUMERALS_INVERTED = auto()
    SPOKES = auto()
    MISSING_HANDS = auto()
    EXTRA_HANDS = auto()
    NO_HUB = auto()
    WRONG_HOUR_HAND = auto()
    WRONG_MINUTE_HAND = auto()
    IN_OWN_WORDS = auto()
    # Any other criterion that was not met, such as those of Suermann et al., is its own fault under its own code.


class DoubtCode(StrEnum):
    # Of the page
    TOO_SMALL = auto()
    BLURRED = auto()
    DIAL_DRAWN_TURNED = auto()
    TURNED_BY_NUMERALS = auto()
    MIRRORED = auto()
    OFF_THE_IMAGE = auto()
    MAYBE_TYPESET = auto()
    MAYBE_ANOTHER_CLOCK = auto()
    MAYBE_NOT_THE_CLOCK = auto()
    MAYBE_GIVEN_UP = auto()
    # Of the reader
    NO_FACE = auto()
    UNEXPLAINED_INK = auto()
    STRAY_HAND_INK = auto()
    STRAY_NUMERAL_INK = auto()
    STRAY_OTHER_INK = auto()
    UNCLEAR_NUMERALS = auto()
    OTHER_SCRIPT = auto()
    CLASSICAL_INCOMPLETE = auto()
    # Other plausible readings
    OTHER_NUMERALS = auto()
    NUMERALS_RUN_TOGETHER = auto()
    MAYBE_NO_HAND = auto()
    MAYBE_ANOTHER_HAND = auto()
    MAYBE_TWO_HANDS = auto()
    MAYBE_ANOTHER_TIP = auto()
    OTHER_INK = auto()
    TICKS_OR_ONES = auto()
    # Close calls of the rules
    LITTLE_LIKE_A_CLOCK = auto()
    SPACING_NEAR_LIMIT = auto()
    DIAL_ASKEW = auto()
    LAPS_NEAR_LIMIT = auto()
    LAPS_IN_OTHER_INK = auto()
    EXTRA_HAND = auto()
    HIDDEN_HAND = auto()
    ONE_LINE = auto()
    HUB_NEAR_LIMIT = auto()
    HOUR_HAND_NEAR_LIMIT = auto()
    MINUTE_HAND_NEAR_LIMIT = auto()
    # Of the second opinion
    NETWORK_DISAGREES = auto()
    # Of a fault alone
    NO_HUB_TO_POINT_FROM = auto()


class NoteCode(StrEnum):
    INVERTED = auto()
    PANEL_INVERTED = auto()
    SQUARED_UP = auto()
    RULING_REMOVED = auto()
    STRAIGHTENED = auto()
    TURNED_UPRIGHT = auto()
    LINES_ERASED = auto()
    SHOW_THROUGH_REMOVED = auto()
    OTHER_INK_LEFT_OUT = auto()
    EMPTY_CIRCLE_LEFT_OUT = auto()
    MODEL_LEFT_OUT = auto()
    NO_ATTEMPT = auto()
    LAST_FRAME = auto()
    FAX_STRETCHED = auto()
    TIMES_CONVERTED = auto()
    TIMES_RESTART = auto()
    TIMES_IMPLAUSIBLE = auto()
    NOT_UTF_8 = auto()
    HOVER_LEFT_OUT = auto()


# The code of a sentence from a format 1 case file, which had no codes.
UNCODED = "uncoded"
