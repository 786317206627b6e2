"""The columns of the tables of results and of strokes, with their units and meanings: the data dictionary.

Programs rely on these names and their order. Add at the end, and never change one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from cdt_core.case.json_lines import Line
from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.process import PEN_PARTS
from cdt_core.io.exported import OWN_PREFIX, is_an_opinion
from cdt_core.wording.criteria import CRITERION_NAMES
from cdt_core.wording.other_scales import SCALE_NAMES
from cdt_core.wording.verdict import limits_in_a_row


@dataclass(frozen=True)
class Column:
    name: str
    unit: str
    meaning: str


def _columns(unit: str, **meanings: str) -> list[Column]:
    return [Column(name, unit, meaning) for name, meaning in meanings.items()]


_SCORE = "score"
_WHICH_CLOCK = [
    *_columns("text", source="The file", id="The manifest's id, or else a reference typed in review"),
    *_columns("from 1", page="The page or record in the file", clock="The clock on that page"),
]
_OUTCOME = [
    *_WHICH_CLOCK,
    Column("status", "text", "scored, needs_review or unreadable"),
    Column("score_1_is_best", _SCORE, "The clinician's score if signed, and else the rules'"),
    Column("passed", "flag", "Whether that score is 1 or 2"),
    Column("machine_score", _SCORE, "The rules' score before any correction"),
    Column("corrections", "count", "Corrections made to the reading"),
    Column("confirmed", "flag", "Whether a clinician has signed"),
    *_columns(
        "text",
        main_reason="Why it has this score",
        review_reasons="Why pass or fail is in doubt",
        findings="Kinds of error seen",
        error="Why it is unreadable",
        numerals="The numerals as read, clockwise; ? is illegible",
        hands="Where they point on the dial, shorter first",
        time="The time asked for",
        scheme="shulman or suermann",
        reader="neural or classical",
        versions="The software's version and the weights' hashes",
    ),
    Column("last_of_file", "flag", "Marks a file's last row, for resuming"),
]
_REVIEW = [
    Column("known_score", "your own scale", "From the manifest or the folder's name"),
    Column("signed_by", "text", "Who signed"),
    Column("signed_at", "ISO 8601", "When"),
    Column("reading_complete", "flag", "False if ink is unread or in doubt"),
    *_columns("codes", review_codes="Of the reasons for review", fault_codes="Of the faults that are sure"),
    *_columns("text", own_limits="The limits that are not the defaults", notes="What was done to the file, or is odd"),
]
MEASURES = [
    *_columns(
        "count",
        numeral_count="Numerals read",
        omitted_count="Values of 1 to 12 not found",
        repeated_count="Extra copies of 1 to 12",
        beyond_twelve_count="Values over 12",
        illegible_count="Marks with no value",
        out_of_order_count="Numerals out of sequence",
        misplaced_count="Numerals over mild_offset_deg from their even place",
        outside_count="Numerals outside the circle",
        inverted_count="Numerals sideways or upside down",
    ),
    *_columns(
        "degrees",
        max_offset_deg="The furthest that a numeral lies from its place. This and the next three need four in order",
        max_displacement_deg="The same, allowing for the dial's turn",
        widest_gap_deg="The widest gap between neighbouring numerals",
        dial_turn_deg="How far the whole dial is turned",
        widest_empty_arc_deg="The widest angle with no numeral",
    ),
    Column("spacing_variation", "ratio", "The variation coefficient of the distances between neighbours"),
    Column("hand_count", "count", "Hands read"),
    *_columns(
        "numerals",
        hour_error_numerals="How far the hour hand points clockwise of its numeral, on the dial as drawn",
        minute_error_numerals="The same for the minute hand",
    ),
    *_columns(
        "radii",
        hour_length_radii="The hour hand's length",
        minute_length_radii="The minute hand's length",
        hub_offset_radii="How far from the centre the hands start",
    ),
    *_columns("ratio", face_closure="The share of the outline that is drawn", face_aspect="Its short over long axis"),
    Column("face_wobble_radii", "radii", "The outline's distance from an ellipse"),
    Column("face_diameter_mm", "mm", "Only for a scan whose file gives a scanner's resolution"),
    Column("face_laps", "turns", "How many times a drawn outline goes round"),
    Column("face_squareness_radii", "radii", "How far a drawn outline swells at four corners"),
]
PROCESS = [
    *_columns("count", stroke_count="Strokes of the clock", undone_strokes="Strokes undone on the pad"),
    *_columns("text", device="What it was drawn with", numeral_order="The numerals, by their first strokes"),
    Column("anchors_first", "flag", "Whether 12, 3, 6 and 9 were written first"),
    *_columns(
        "seconds",
        total_s="From the first pen-down to the last pen-up",
        ink_s="With the pen down, even outside the clock",
        thinking_s="With the pen lifted",
        after_face_s="The pause after a drawn face",
        before_first_hand_s="The pause before the first hand, not counting a centre dot",
        longest_pause_s="The longest pause",
    ),
]
_CRITERIA = [Column(f"criterion_{code}", "outcome", CRITERION_NAMES[code]) for code in CriterionCode]
_SCALES = [Column(f"{code}_points", "points", f"{name}, unofficially") for code, name in SCALE_NAMES.items()]
_CERTAINTY = [
    *_columns(_SCORE, best_score="Of the plausible readings, or the signed score", worst_score="The same"),
    Column("unsure_fault_codes", "codes", "Of the faults that a misreading could have made"),
    Column("time_shown", "text", "What the hands show, if that is clear"),
    Column("added_fault_codes", "codes", "Of the faults that a clinician added. They are among fault_codes"),
    Column("struck_fault_codes", "codes", "Of those that a clinician struck out. They are not"),
    Column("overridden_fault_codes", "codes", "Of those among fault_codes that are too grave for the signed score"),
]
_SHARED = Column("known_score_shared", "flag", "Whether it was given for several clocks, and so does not count")
_RESUME_KEY = Column("resume_key", "text", "Hashes of the method and of the file, for resuming. Only from `cdt score`")
_OF_THE_PEN = [
    Column("ink_length_radii", "radii", "The length of its strokes. A centre dot counts with the hands"),
    Column("mean_speed_radii_per_s", "radii a second", "That length over the time with the pen down"),
    Column("peak_speed_radii_per_s", "radii a second", "The highest over any 50 ms of one stroke"),
    Column(
        "tremor_radii",
        "radii",
        "The root mean square of the pen's movement above 3 Hz, less 0.2 s at each end of a stroke. It needs 25 "
        "samples a second. Quick turns count too, so the face's is the purest",
    ),
    Column("pause_count", "count", "Lifts of the pen of 0.5 s or more. A pause belongs to the stroke that follows it"),
    Column("paused_s", "seconds", "The sum of those pauses"),
    Column("mean_pressure", "the device's own; 0 to 1 on our pad", "Over the samples. Empty if it never varies"),
]
_PEN = [replace(column, name=f"{part}_{column.name}") for part in PEN_PARTS for column in _OF_THE_PEN]
_SECOND_OPINION = [
    Column("opinion_network_score", _SCORE, "Our score network's. Each `--scorer` adds these two under its own name"),
    Column("opinion_network_pass_probability", "0 to 1", "Not calibrated on real clocks"),
]
RESULTS = [
    *_OUTCOME,
    *_REVIEW,
    *MEASURES,
    *PROCESS,
    *_CRITERIA,
    *_SCALES,
    *_CERTAINTY,
    _SHARED,
    _RESUME_KEY,
    *_SECOND_OPINION,
    *_PEN,
]
STROKES = [
    *_WHICH_CLOCK,
    Column("stroke", "from 1", "In the order drawn"),
    Column("part", "text", "face, numeral, hand, centre_dot or other"),
    Column("numeral", "value", "The numeral that it belongs to"),
    Column("length_radii", "radii", "Its length"),
    *_columns(
        "seconds",
        start_s="When it began, from the first pen-down",
        end_s="When it ended",
        pause_before_s="How long the pen was lifted before it",
    ),
]
# A line has these as lists, and a cell with spaces between.
_LISTS = (
    "review_reasons",
    "findings",
    "notes",
    "review_codes",
    "fault_codes",
    "struck_fault_codes",
    "overridden_fault_codes",
    "numeral_order",
)


def own_column_names(headings: Iterable[str]) -> dict[str, str]:
    """By the manifest's heading. One that is also ours gets a prefix."""
    ours = {column.name for column in RESULTS}
    return {one: f"{OWN_PREFIX}{one}" if one in ours or is_an_opinion(one) else one for one in headings}


def opinion_columns(scorer: str) -> dict[str, str]:
    """By the field of that network's opinion."""
    return {field: f"opinion_{scorer}_{field}" for field in ("score", "pass_probability")}


def cells_of(line: Line) -> dict[str, Any]:
    """By column, less `last_of_file`."""
    own = line.get("manifest", {})
    cells = {name: own[heading] for heading, name in own_column_names(own).items()}
    ours = line | line.get("measures", {}) | (line.get("process") or {})
    ours |= {f"criterion_{one['code']}": one["outcome"] for one in line["criteria"]}
    ours |= {f"{code}_points": scale["points"] for code, scale in line.get("other_scales", {}).items()}
    for part, measures in (line.get("pen_measures") or {}).items():
        ours |= {f"{part}_{name}": value for name, value in measures.items()}
    opinions: dict[str, Any] = {}
    for scorer, opinion in line["opinions"].items():
        opinions |= {column: opinion[field] for field, column in opinion_columns(scorer).items()}
        if "error" in opinion:
            ours["notes"] = [*ours["notes"], f"{scorer} gave no answer. {opinion['error']}"]
    for name in _LISTS:
        ours[name] = " ".join(map(str, ours.get(name, [])))
    best_score, worst_score = line["score_range"] or (None, None)
    ours |= {
        "best_score": best_score,
        "worst_score": worst_score,
        "unsure_fault_codes": " ".join(dict.fromkeys(one["code"] for one in line["faults"] if not one["sure"])),
        "added_fault_codes": " ".join(one["code"] for one in line["faults"] if one.get("added")),
        "score_1_is_best": line["score"],
        "numerals": " ".join(str(numeral["value"] or "?") for numeral in line["numerals"]),
        "hands": " ".join(str(hand["points_at"]) for hand in line["hands"]),
        "versions": " ".join(f"{name}:{version}" for name, version in line.get("versions", {}).items()),
        "own_limits": limits_in_a_row(line.get("own_limits", {})),
    }
    return cells | {column.name: ours.get(column.name) for column in RESULTS} | opinions


def _pen_row(column: Column) -> str:
    names = ", ".join(f"`{part}_{column.name}`" for part in PEN_PARTS)
    return f"| {names} | {column.unit} | {column.meaning} |"


def dictionary_markdown() -> str:
    """docs/data-dictionary.md, which a test keeps equal to this."""
    lines = [
        "# Data dictionary",
        "",
        "A cell is empty where there was nothing to measure. A score runs from 1 (best) to 6, but more points are",
        "better. A flag is True or False. An outcome is `met`, `minor`, `failed` or `not_applicable`, or empty if the",
        "scheme lacks that criterion. Angles are taken with an oval face made round. The manifest's own columns follow",
        "those of the results. `python -m cdt_core.batch.columns` prints this page.",
    ]
    tables = {"Results: a row for each clock": RESULTS, "Strokes: a row for each stroke": STROKES}
    for title, columns in tables.items():
        lines += ["", f"## {title}", "", "| Column | Unit | Meaning |", "|---|---|---|"]
        lines += [f"| `{column.name}` | {column.unit} | {column.meaning} |" for column in columns if column not in _PEN]
        if columns is RESULTS:
            lines += [_pen_row(column) for column in _OF_THE_PEN]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    print(dictionary_markdown(), end="")
