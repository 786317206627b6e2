"""A case file that no release could have saved is refused, and never stated as fact."""

import json
from pathlib import Path

import pytest

from cdt_core import UnreadableError
from cdt_core.case import case_file

FIXTURES = Path(__file__).parents[1] / "fixtures"
OF_EACH_VERSION = [FIXTURES / "be662b4" / "flagged.cdt.json", FIXTURES / "2c8831c" / "own_limits.cdt.json"]


def another_score(fields):
    return fields["result"]["corrected"]["score"] % 6 + 1


def override_without_a_reason(fields):
    signature = {"signed_at": None, "signed_by": "Ann"} if fields["format_version"] > 1 else {}
    fields["result"]["sign_off"] = {"score": another_score(fields), "reason": " ", **signature}


def score_without_a_correction(fields):
    fields["corrections"], fields["result"]["sign_off"] = [], None
    fields["result"]["machine"]["score"] = another_score(fields)


def result_for_another_time(fields):
    fields["settings"]["time"] = {"hour": 4, "minute": 35}


@pytest.mark.parametrize("path", OF_EACH_VERSION)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (override_without_a_reason, "no reason is given"),
        (score_without_a_correction, "no corrections"),
        (result_for_another_time, "another time"),
    ],
)
def test_parts_that_contradict_one_another_are_refused(path, damage, cause):
    fields = json.loads(path.read_bytes())
    damage(fields)
    with pytest.raises(UnreadableError, match=cause):
        case_file.load(json.dumps(fields).encode())


def test_a_later_versions_reader_fits_the_format_and_is_named():
    fields = json.loads(case_file.dump(*case_file.load(OF_EACH_VERSION[1].read_bytes())))
    fields["settings"]["reader"] = fields["reading"]["reader"] = "later"
    with pytest.raises(UnreadableError, match='a reader "later" that this version does not know'):
        case_file.load(json.dumps(fields).encode())
