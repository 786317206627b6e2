"""The reader's numbers that were set on real clocks. docs/evaluation.md says how."""

from dataclasses import dataclass

from scipy.special import logit

_MAX_PEAK = 0.99


@dataclass(frozen=True)
class Tuning:
    # The detector's peak score at which a numeral, a hand or a third hand is as likely real as not,
    # and how fast the odds change from there.
    even_numeral_peak: float = 0.17
    even_hand_peak: float = 0.15
    even_third_hand_peak: float = 0.45
    peak_slope: float = 2.5
    # The crop reader cannot see where on the dial it is, so it gets the larger say.
    crop_reader_say: float = 0.6
    # Networks trained on generated clocks are too sure of real ones.
    temperature: float = 1.1
    # The likeness at which two marks of one shape are as likely one value as two, and how fast the log odds change.
    even_likeness: float = 0.75
    likeness_slope: float = 5.0
    # The most that a misplaced, a surplus and an omitted numeral count against a reading, in log odds.
    # They are kept low: a numeral read from its position hides the errors that the test looks for.
    misplaced: float = 2.0
    surplus: float = 1.6
    omitted: float = 1.2
    # How much better, in log odds, counting along a dial must explain it than the numerals' usual places do.
    counting_cost: float = 3.0
    # With a smaller share of numerals where they are expected than this, the prior adds less and less confidence.
    orderly_share: float = 0.5
    # The longest odds by shape that those three may overturn.
    max_overruled_odds: float = 55
    # The share of the three that is left when asking whether to doubt a reading that they favoured.
    doubting_weight: float = 0.8
    # How much may go unread without a doubt, as shares of all the ink but the face's.
    max_unexplained_ink: float = 0.13
    max_stray_hand_ink: float = 0.04
    max_stray_numeral_ink: float = 0.025

    def peak_log_odds(self, score: float, even_score: float) -> float:
        """That something with this peak is real, if at `even_score` it is as likely as not."""
        return float(self.peak_slope * (logit(min(score, _MAX_PEAK)) - logit(even_score)))
