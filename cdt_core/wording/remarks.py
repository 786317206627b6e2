"""Findings, doubts and notes. Each code has a template, or a function where the wording depends on the values."""

from collections.abc import Callable
from functools import partial

from cdt_core.clock.codes import DoubtCode, FindingCode, NoteCode
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.clock.statements import Doubt, Finding, Note, Statement
from cdt_core.wording.phrases import Facts, counted, facts_of, listed, place_in_words, where_in_words, with_article

Wordings = dict[str, str | Callable[[Facts], str]]

_MAX_CHANGES_NAMED = 3
_UNIT_WORDS = {1000: "seconds", 1e-3: "microseconds", 1e-6: "nanoseconds"}
_CODE_PAGES = {1200: "UTF-16", 1252: "Windows-1252", 10000: "MacRoman"}
_HOW_IT_LAY = {1: "on its side", 2: "upside down", 3: "on its side"}


def finding_text(finding: Finding) -> str:
    return _text(finding, _FINDINGS)


def note_text(note: Note) -> str:
    return _text(note, _NOTES)


def doubt_text(doubt: Doubt) -> str:
    return _text(doubt, _DOUBTS)


def review_reason_text(doubt: Doubt, scale: Scale = SHULMAN_1993) -> str:
    """The doubt, and what hangs on it."""
    if doubt.score_otherwise is None:
        return doubt_text(doubt)
    return f"{doubt_text(doubt)} The score would then be {SHULMAN_1993.convert(doubt.score_otherwise, scale)}."


def _text(statement: Statement, wordings: Wordings) -> str:
    if statement.stored_text:
        return statement.stored_text
    wording, facts = wordings[statement.code], facts_of(statement)
    return wording(facts) if callable(wording) else wording.format_map(facts)


def _other_numerals(facts: Facts) -> str:
    """In `read` and `other`, 0 stands for no numeral and None for an illegible one. `middle_spots` index them."""
    clauses = []
    for index, (read, other, hour) in enumerate(zip(facts["read"], facts["other"], facts["near_hours"], strict=True)):
        if other is None:
            instead = "illegible"
        elif other == 0:
            instead = "no numeral"
        else:
            instead = with_article(other)
        where = where_in_words(hour, in_the_middle=index in facts.get("middle_spots", ()))
        clauses.append(f"the {read or 'mark'} {where} may be {instead}")
    sentence = ", and ".join(clauses[:_MAX_CHANGES_NAMED])
    return f"{sentence[0].upper()}{sentence[1:]}."


def _run_together(facts: Facts) -> str:
    return f"The {facts['read']} near {facts['near_hour']} o'clock may have the {facts['hidden']} run into it."


def _other_ink(facts: Facts) -> str:
    numerals, hand_count = facts["numerals"], facts["hand_count"]
    parts = [f"the {value}" for value in numerals]
    if len(numerals) > _MAX_CHANGES_NAMED or None in numerals:
        parts = [counted(len(numerals), "numeral")]
    if hand_count:
        parts.append("a hand" if hand_count == 1 else f"{hand_count} hands")
    subject = listed(parts)
    verb, pronoun = ("is", "it") if len(numerals) + hand_count == 1 else ("are", "them")
    return f"{subject[0].upper()}{subject[1:]} {verb} in another ink, so someone else may have added {pronoun}."


def _near_the_limit(hand: str, facts: Facts) -> str:
    return f"The {hand} points {place_in_words(facts['place'])}, on the line between right and wrong."


_FINDINGS: Wordings = {
    FindingCode.STIMULUS_BOUND_HAND: "Stimulus-bound hand: the minute hand is drawn to the {spoken} that was spoken.",
    FindingCode.REVERSED_LENGTHS: "Reversed lengths: the hour hand is clearly the longer one.",
    FindingCode.PERSEVERATION: "Perseveration: numerals are repeated or go on beyond 12.",
    FindingCode.CIRCLE_PERSEVERATION: "Perseveration: the circle is drawn again and again.",
    FindingCode.EMPTY_HALF: "An empty half of the dial: the numerals keep to one side.",
    FindingCode.COUNTER_CLOCKWISE: "Counter-clockwise numerals.",
    FindingCode.SELF_CORRECTION: "Perhaps a self-correction, which is no fault: something looks crossed out.",
    FindingCode.WRITING: "Some ink looks like writing, such as the time in figures.",
}
_NOTES: Wordings = {
    NoteCode.INVERTED: "The drawing is light on dark, and was inverted.",
    NoteCode.PANEL_INVERTED: "A dark area of the picture has light marks on it, and was inverted.",
    NoteCode.SQUARED_UP: "The sheet was found in the photo and squared up.",
    NoteCode.RULING_REMOVED: "The paper's ruling was removed.",
    NoteCode.STRAIGHTENED: "The page's print was tilted by {tilt_deg:.0f}°, and was made level.",
    NoteCode.LINES_ERASED: "A straight line that runs on past the clock, such as a fold or a frame, was erased.",
    NoteCode.SHOW_THROUGH_REMOVED: "Faint marks all around the clock, such as print from the other side, were removed.",
    NoteCode.OTHER_INK_LEFT_OUT: "Other marks on the page were not taken for a clock, and were left out.",
    NoteCode.EMPTY_CIRCLE_LEFT_OUT: "The page also has an empty printed circle.",
    NoteCode.MODEL_LEFT_OUT: "The page also has what looks like a printed model clock. It was not scored.",
    NoteCode.NO_ATTEMPT: "A clinician recorded that the patient made no attempt.",
    NoteCode.LAST_FRAME: "The file is an animation of {frames} frames, and the last was read.",
    NoteCode.FAX_STRETCHED: "The page has the size of a fax that was squashed to half its height, and was stretched.",
    NoteCode.TIMES_CONVERTED: lambda facts: (
        f"The times have no unit, and were read as {_UNIT_WORDS[facts['unit_ms']]}, the only one that is plausible."
    ),
    NoteCode.NOT_UTF_8: lambda facts: f"The file is not UTF-8, and was read as {_CODE_PAGES[facts['code_page']]}.",
    NoteCode.HOVER_LEFT_OUT: lambda facts: (
        f"With no pressure the pen was above the paper, so {counted(facts['count'], 'sample was', 'samples were')} "
        "left out."
    ),
    NoteCode.TIMES_RESTART: "The times start again in each stroke, so the pauses are unknown. The times were left out.",
    NoteCode.TIMES_IMPLAUSIBLE: "The times fit no one unit for a drawing, and were left out. State their unit.",
    NoteCode.TURNED_UPRIGHT: lambda facts: (
        f"The page was {_HOW_IT_LAY[facts['quarter_turns']]}, and was turned upright."
    ),
}
_DOUBTS: Wordings = {
    DoubtCode.TOO_SMALL: "The clock is about {width_px:.0f} pixels across, too small to read reliably.",
    DoubtCode.BLURRED: "The lines are too blurred or thick to read reliably.",
    DoubtCode.DIAL_DRAWN_TURNED: lambda facts: (
        f"The page is upright, but the dial is drawn {_HOW_IT_LAY[facts['quarter_turns']]}, so numerals may be misread."
    ),
    DoubtCode.TURNED_BY_NUMERALS: lambda facts: (
        "The page was turned upright by its numerals alone. The dial may have been drawn "
        f"{_HOW_IT_LAY[facts['quarter_turns']]}."
    ),
    DoubtCode.MIRRORED: (
        "The drawing is probably mirrored, as by a front camera or a tablet whose y runs up. It was read flipped."
    ),
    DoubtCode.OFF_THE_IMAGE: "The clock runs off the edge of the image, so numerals may be missing. Capture it again.",
    DoubtCode.MAYBE_TYPESET: "This may be a printed model clock. Check that the patient drew it.",
    DoubtCode.MAYBE_ANOTHER_CLOCK: "Something else on the page may be a clock too. To score it, crop the page to it.",
    DoubtCode.MAYBE_NOT_THE_CLOCK: "Nothing on the page is surely a clock. Check that this is the right drawing.",
    DoubtCode.MAYBE_GIVEN_UP: "This attempt may have been crossed out or given up. Check that it is the one to score.",
    DoubtCode.NO_FACE: "No clock face was found, so parts of the drawing may have been missed.",
    DoubtCode.UNEXPLAINED_INK: "{share:.0%} of the ink inside the clock is neither a numeral nor a hand.",
    DoubtCode.STRAY_HAND_INK: "Some ink looks like part of a hand, but was not read as one.",
    DoubtCode.STRAY_NUMERAL_INK: "Some ink looks like part of a numeral, but was not read as one.",
    DoubtCode.STRAY_OTHER_INK: "A mark in another ink was not read as a numeral or a hand.",
    DoubtCode.UNCLEAR_NUMERALS: "Several numerals are unclear, and may be misread or in another script.",
    DoubtCode.OTHER_SCRIPT: "Most numerals could not be read. They may be in another script.",
    DoubtCode.CLASSICAL_INCOMPLETE: (
        "The paper's reader did not find 1 to 12 and two hands. It often misses them on good clocks too."
    ),
    DoubtCode.OTHER_NUMERALS: _other_numerals,
    DoubtCode.NUMERALS_RUN_TOGETHER: _run_together,
    DoubtCode.MAYBE_NO_HAND: "The line towards {towards_hour} o'clock may not be a hand.",
    DoubtCode.MAYBE_ANOTHER_HAND: "There may be another hand towards {towards_hour} o'clock.",
    DoubtCode.MAYBE_TWO_HANDS: "The two lines towards {towards_hour} o'clock may be two hands.",
    DoubtCode.NO_HUB_TO_POINT_FROM: "The hands have no hub, so it is not clear where they point.",
    DoubtCode.MAYBE_ANOTHER_TIP: "A hand is bent or has a lopsided arrowhead, and may point elsewhere.",
    DoubtCode.TICKS_OR_ONES: "The strokes round the dial may be ticks, or may each be a 1.",
    DoubtCode.OTHER_INK: _other_ink,
    DoubtCode.NETWORK_DISAGREES: lambda facts: (
        f"A second opinion, from the score network, is that this clock {'fails' if facts['rules_pass'] else 'passes'}. "
        "Check the numerals and the hands."
    ),
    DoubtCode.LITTLE_LIKE_A_CLOCK: "Little here looks like a clock. Check that this is the patient's drawing.",
    DoubtCode.SPACING_NEAR_LIMIT: "The spacing is on the line between uneven and poor.",
    DoubtCode.DIAL_ASKEW: "The dial is askew. Check that the page is upright.",
    DoubtCode.LAPS_NEAR_LIMIT: "The circle may have been gone over twice, or drawn again and again.",
    DoubtCode.LAPS_IN_OTHER_INK: "Some rings round the dial are in another ink. Check whether the patient drew them.",
    DoubtCode.EXTRA_HAND: "There is an extra hand: a second hand, a correction or an error.",
    DoubtCode.HIDDEN_HAND: "At this time one hand may hide the other.",
    DoubtCode.ONE_LINE: "One line joins the two right numerals. Raters differ on this.",
    DoubtCode.HUB_NEAR_LIMIT: "The hands start far from the centre, close to the limit.",
    DoubtCode.HOUR_HAND_NEAR_LIMIT: partial(_near_the_limit, "hour hand"),
    DoubtCode.MINUTE_HAND_NEAR_LIMIT: partial(_near_the_limit, "minute hand"),
}
