"""The faults that a clinician can add from our list, and how much each fault weighs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cdt_core.clock.codes import CriterionCode, DoubtCode, FaultCode
from cdt_core.clock.judgements import AGAINST_THE_TIME, Judgement
from cdt_core.clock.statements import Criterion, Fault, Value
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.scoring.ruling import Level

# These are about the numerals that they name, and one numeral can be struck out or added apart from the others.
BY_NUMERAL = (
    FaultCode.OMITTED_NUMERALS,
    FaultCode.REPEATED_NUMERALS,
    FaultCode.NUMERALS_BEYOND_TWELVE,
    FaultCode.ILLEGIBLE_NUMERALS,
    FaultCode.NUMERALS_OUT_OF_ORDER,
)
# The criterion that an added fault breaks: the first of these that the scheme has.
CRITERIA_BROKEN: dict[str, tuple[CriterionCode, ...]] = {
    FaultCode.NOT_A_CLOCK: (CriterionCode.LOOKS_LIKE_A_CLOCK,),
    FaultCode.OMITTED_NUMERALS: (CriterionCode.ALL_NUMERALS_PRESENT, CriterionCode.NUMERALS_FOUND),
    FaultCode.REPEATED_NUMERALS: (CriterionCode.NO_EXTRA_NUMERALS,),
    FaultCode.NUMERALS_BEYOND_TWELVE: (CriterionCode.NO_EXTRA_NUMERALS,),
    FaultCode.ILLEGIBLE_NUMERALS: (CriterionCode.NO_EXTRA_NUMERALS,),
    FaultCode.COUNTER_CLOCKWISE: (CriterionCode.CLOCKWISE_ORDER,),
    FaultCode.NUMERALS_OUT_OF_ORDER: (CriterionCode.CLOCKWISE_ORDER,),
    FaultCode.UNEVEN_SPACING: (CriterionCode.SPACING, CriterionCode.EVEN_SPACING),
    FaultCode.EMPTY_SIDE: (CriterionCode.SPACING, CriterionCode.EVEN_SPACING),
    FaultCode.TURNED_DIAL: (CriterionCode.TWELVE_AT_THE_TOP,),
    FaultCode.NO_CIRCLE: (CriterionCode.NUMERALS_INSIDE_AND_UPRIGHT,),
    FaultCode.REPEATED_CIRCLE: (CriterionCode.ONE_CIRCLE,),
    FaultCode.NUMERALS_OUTSIDE: (CriterionCode.NUMERALS_INSIDE_AND_UPRIGHT,),
    FaultCode.NUMERALS_INVERTED: (CriterionCode.NUMERALS_INSIDE_AND_UPRIGHT,),
    FaultCode.SPOKES: (CriterionCode.NO_GUIDE_SPOKES,),
    FaultCode.MISSING_HANDS: (CriterionCode.TWO_HANDS, CriterionCode.HANDS),
    FaultCode.EXTRA_HANDS: (CriterionCode.TWO_HANDS, CriterionCode.HANDS),
    FaultCode.NO_HUB: (CriterionCode.HANDS_START_AT_A_HUB, CriterionCode.HANDS),
    FaultCode.WRONG_HOUR_HAND: (CriterionCode.HOUR_HAND, CriterionCode.HANDS),
    FaultCode.WRONG_MINUTE_HAND: (CriterionCode.MINUTE_HAND, CriterionCode.HANDS),
}
# Each of these close calls asks only whether the clock has that fault, so a clinician's word on it settles them.
FAULT_IN_QUESTION: dict[str, FaultCode] = {
    DoubtCode.LITTLE_LIKE_A_CLOCK: FaultCode.NOT_A_CLOCK,
    DoubtCode.SPACING_NEAR_LIMIT: FaultCode.UNEVEN_SPACING,
    DoubtCode.DIAL_ASKEW: FaultCode.TURNED_DIAL,
    DoubtCode.LAPS_NEAR_LIMIT: FaultCode.REPEATED_CIRCLE,
    DoubtCode.LAPS_IN_OTHER_INK: FaultCode.REPEATED_CIRCLE,
    DoubtCode.EXTRA_HAND: FaultCode.EXTRA_HANDS,
    DoubtCode.HIDDEN_HAND: FaultCode.MISSING_HANDS,
    DoubtCode.ONE_LINE: FaultCode.NO_HUB,
    DoubtCode.HUB_NEAR_LIMIT: FaultCode.NO_HUB,
    DoubtCode.HOUR_HAND_NEAR_LIMIT: FaultCode.WRONG_HOUR_HAND,
    DoubtCode.MINUTE_HAND_NEAR_LIMIT: FaultCode.WRONG_MINUTE_HAND,
}
# Any other criterion that fails, such as one of the hands', counts as the mildest fail.
_LEVEL_IF_FAILED: dict[str, Level] = {
    CriterionCode.LOOKS_LIKE_A_CLOCK: Level.NOT_A_CLOCK,
    CriterionCode.NO_SEVERE_DISORDER: Level.SEVERE,
    CriterionCode.ALL_NUMERALS_PRESENT: Level.MODERATE,
    CriterionCode.NO_EXTRA_NUMERALS: Level.MODERATE,
    CriterionCode.CLOCKWISE_ORDER: Level.MODERATE,
    CriterionCode.SPACING: Level.MODERATE,
    CriterionCode.TWELVE_AT_THE_TOP: Level.MODERATE,
    CriterionCode.ONE_CIRCLE: Level.MODERATE,
}


@dataclass(frozen=True)
class ListedFault:
    """`values` tell it from the others with its code."""

    code: FaultCode
    level: Level
    values: Mapping[str, Value] = field(default_factory=dict, hash=False)

    @property
    def needs_numerals(self) -> bool:
        return self.code in (FaultCode.OMITTED_NUMERALS, FaultCode.REPEATED_NUMERALS)

    def added(self, time: ClockTime, numerals: tuple[int | None, ...] = ()) -> Judgement:
        """The clinician's word that the clock has it. `time` is the time asked for."""
        if self.needs_numerals and not numerals:
            raise InputError("Say which numerals.")
        values = {**self.values, **_naming(self.code, numerals)}
        return Judgement(self.code, int(self.level), values, time=_time_for(self.code, time))


def _empty_side(middle_deg: int) -> ListedFault:
    return ListedFault(FaultCode.EMPTY_SIDE, Level.MODERATE, {"middle_deg": middle_deg, "arc_deg": 180})


LISTED_FAULTS = {
    "wrong_minute_hand": ListedFault(FaultCode.WRONG_MINUTE_HAND, Level.TIME_WRONG),
    "wrong_hour_hand": ListedFault(FaultCode.WRONG_HOUR_HAND, Level.TIME_WRONG),
    "one_hand": ListedFault(FaultCode.MISSING_HANDS, Level.TIME_WRONG, {"hand_count": 1}),
    "no_hands": ListedFault(FaultCode.MISSING_HANDS, Level.TIME_WRONG, {"hand_count": 0}),
    "extra_hands": ListedFault(FaultCode.EXTRA_HANDS, Level.MINOR),
    "no_hub": ListedFault(FaultCode.NO_HUB, Level.TIME_WRONG),
    "omitted": ListedFault(FaultCode.OMITTED_NUMERALS, Level.MODERATE),
    "repeated": ListedFault(FaultCode.REPEATED_NUMERALS, Level.MODERATE),
    "beyond_twelve": ListedFault(FaultCode.NUMERALS_BEYOND_TWELVE, Level.MODERATE),
    "illegible": ListedFault(FaultCode.ILLEGIBLE_NUMERALS, Level.MODERATE),
    "out_of_order": ListedFault(FaultCode.NUMERALS_OUT_OF_ORDER, Level.MODERATE),
    "counter_clockwise": ListedFault(FaultCode.COUNTER_CLOCKWISE, Level.MODERATE),
    "poor_spacing": ListedFault(FaultCode.UNEVEN_SPACING, Level.MODERATE),
    "uneven_spacing": ListedFault(FaultCode.UNEVEN_SPACING, Level.MINOR),
    "empty_left": _empty_side(270),
    "empty_right": _empty_side(90),
    "empty_top": _empty_side(0),
    "empty_bottom": _empty_side(180),
    "far_turned": ListedFault(FaultCode.TURNED_DIAL, Level.MODERATE),
    "turned": ListedFault(FaultCode.TURNED_DIAL, Level.MINOR),
    "outside": ListedFault(FaultCode.NUMERALS_OUTSIDE, Level.MINOR),
    "inverted": ListedFault(FaultCode.NUMERALS_INVERTED, Level.MINOR),
    "spokes": ListedFault(FaultCode.SPOKES, Level.MINOR),
    "no_circle": ListedFault(FaultCode.NO_CIRCLE, Level.MINOR),
    "repeated_circle": ListedFault(FaultCode.REPEATED_CIRCLE, Level.MODERATE),
    "not_a_clock": ListedFault(FaultCode.NOT_A_CLOCK, Level.NOT_A_CLOCK),
}


def in_own_words(words: str, best_score: int) -> Judgement:
    """A fault that is not on the list."""
    if not words.strip():
        raise InputError("Say what the fault is.")
    if not Level.MINOR <= best_score <= Level.NOT_A_CLOCK:
        raise InputError(f"A fault leaves a score from {Level.MINOR} to {Level.NOT_A_CLOCK}, not {best_score}.")
    return Judgement(FaultCode.IN_OWN_WORDS, best_score, words=" ".join(words.split()))


def struck_out(code: str, numerals: tuple[int | None, ...], words: str, time: ClockTime) -> Judgement:
    """The clinician's word that the clock does not have this fault. `time` is the time asked for."""
    return Judgement(code, values=_naming(code, numerals), words=words, time=_time_for(code, time))


def _naming(code: str, numerals: tuple[int | None, ...]) -> dict[str, Value]:
    return {"numerals": tuple(dict.fromkeys(numerals))} if numerals and code in BY_NUMERAL else {}


def _time_for(code: str, time: ClockTime) -> ClockTime | None:
    return time if code in AGAINST_THE_TIME else None


def level_of(statement: Fault | Criterion) -> Level:
    """The best score that it leaves possible."""
    if "level" in statement.values:
        return Level(int(statement.number("level")))
    if isinstance(statement, Fault):
        return level_of(statement.criterion)
    if statement.outcome == "failed":
        return _LEVEL_IF_FAILED.get(statement.code, Level.TIME_WRONG)
    return Level.MINOR if statement.outcome == "minor" else Level.FLAWLESS
