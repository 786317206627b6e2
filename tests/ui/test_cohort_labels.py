from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000
from cdt_core.ui.cohort import labels


def test_an_unsure_score_is_shown_with_its_range_on_the_users_scale():
    unsure, sure = {"score": 4, "score_range": [3, 5]}, {"score": 4, "score_range": [4, 4]}
    assert [labels.score(line, SHULMAN_1993) for line in (unsure, sure)] == ["4 (may be 3 to 5)", "4"]
    assert labels.score(unsure, SHULMAN_2000) == "2 (may be 1 to 3)"
