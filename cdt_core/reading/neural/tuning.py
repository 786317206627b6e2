"""The reader's numbers that were set on real clocks. docs/evaluation.md says how."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # The detector's peak height at which a numeral, a hand or a third hand is as likely real as not,
    # and how fast the odds change from there.
    even_numeral_peak: float = 0.2
    even_hand_peak: float = 0.15
    even_third_hand_peak: float = 0.45
    peak_slope: float = 2.5
    # The crop reader cannot see where on the dial it is, so it gets the larger say.
    crop_reader_say: float = 0.6
    # Networks trained on generated clocks are too sure of real ones.
    temperature: float = 1.3
    # The most that a misplaced, a surplus and an omitted numeral count against a reading, in log odds.
    # They are kept low: a numeral read from its position hides the errors that the test looks for.
    misplaced: float = 2.0
    surplus: float = 1.6
    omitted: float = 1.2
    # The longest odds by shape that those three may overturn.
    most_overruled: float = 40
    # The share of the three that is left when asking whether to doubt a reading that they favoured.
    doubting_weight: float = 0.8
