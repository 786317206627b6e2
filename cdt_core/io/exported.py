"""Knowing our own table of results when it comes back as a manifest, so that no output is taken for the truth."""

import re
from collections.abc import Collection
from dataclasses import fields

from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.process import PEN_PARTS, PenMeasures

# The columns that repeat what a person gave us. All but the known score have their role beyond doubt.
HEADINGS = {"file": "source", "id": "id", "page": "page", "clock": "clock", "time": "time"}
KNOWN_SCORE = "known_score"
GIVEN = (*HEADINGS.values(), KNOWN_SCORE)
SHARED = "known_score_shared"
# Before a heading of the user's that is also one of ours.
OWN_PREFIX = "manifest_"
CAUTION = "This is a table of our own results. What the machine and the review wrote in it was not used or copied."

# Every other column that any release has written. A name never leaves, and a test checks that none is lacking.
_OUTPUT_NAMES = """
    status score_1_is_best passed machine_score corrections confirmed main_reason review_reasons findings error
    numerals hands scheme reader versions last_of_file signed_by signed_at reading_complete review_codes fault_codes
    own_limits notes numeral_count omitted_count repeated_count beyond_twelve_count illegible_count out_of_order_count
    misplaced_count outside_count inverted_count max_offset_deg max_displacement_deg widest_gap_deg dial_turn_deg
    widest_empty_arc_deg spacing_variation hand_count hour_error_numerals minute_error_numerals hour_length_radii
    minute_length_radii hub_offset_radii face_closure face_aspect face_wobble_radii face_diameter_mm face_laps
    face_squareness_radii stroke_count undone_strokes device numeral_order anchors_first total_s ink_s thinking_s
    after_face_s before_first_hand_s longest_pause_s mini_cog_points moca_points ace3_points rouleau_points
    sunderland_points best_score worst_score unsure_fault_codes time_shown resume_key known_score_shared
    added_fault_codes struck_fault_codes overridden_fault_codes opinion_network_score
    opinion_network_pass_probability
"""
_OF_THE_PEN = [f"{part}_{measure.name}" for part in PEN_PARTS for measure in fields(PenMeasures)]
OUTPUT = frozenset([*_OUTPUT_NAMES.split(), *_OF_THE_PEN, *(f"criterion_{code}" for code in CriterionCode)])
_UNMISTAKABLE = "score_1_is_best", "last_of_file"
# Anyone's table may have "notes" or "status", or even a "machine_score". Hardly this many names like that last.
_MIN_TELLING_NAMES = 3


def is_an_opinion(heading: str) -> bool:
    """Each scorer has columns under its own name, which no list could hold."""
    return re.fullmatch(r"opinion_.+_(score|pass_probability)", heading) is not None


def _is_output(heading: str) -> bool:
    return heading in OUTPUT or is_an_opinion(heading)


def is_ours(headings: Collection[str]) -> bool:
    """Also once a person has added, moved or deleted columns."""
    ours = [heading for heading in headings if heading in OUTPUT]
    if any(heading in _UNMISTAKABLE for heading in ours):
        return True
    if (
        ours
        and "file" not in map(str.lower, headings)
        and all(HEADINGS[role] in headings for role in ("file", "page", "clock"))
    ):
        return True
    return sum("_" in heading for heading in ours) >= _MIN_TELLING_NAMES


def output_among(headings: Collection[str]) -> frozenset[str]:
    """The headings of what the machine or a review wrote. There are none in a table that is not ours."""
    return frozenset(filter(_is_output, headings)) if is_ours(headings) else frozenset()


def as_typed(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from running it."""
    return cell[1:] if re.match(r"'\s*[-=+@]", cell) else cell


def own_columns(cells: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    """Of the headings and cells that have no role, those that are the user's, under the headings that they had."""
    own = []
    for heading, cell in cells:
        plain = heading.removeprefix(OWN_PREFIX)
        if heading not in GIVEN:
            own.append((plain if _is_output(plain) or plain in GIVEN else as_typed(heading), cell))
    return tuple(own)
