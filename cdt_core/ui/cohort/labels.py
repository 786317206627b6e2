"""What is said of a cohort's row."""

from cdt_core.batch.cohort import Cohort, Result, Row
from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.drawing.adjust import Adjustment
from cdt_core.figures.colours import OUTCOME_COLOURS, VERDICT_COLOURS
from cdt_core.ui.frame.text import Pill
from cdt_core.wording.phrases import counted, range_in_words
from cdt_core.wording.remarks import review_reason_text
from cdt_core.wording.verdict import VERDICT_WORDS

_SETTINGS = {"time": "time", "reader": "reader", "scheme": "scheme", "own_limits": "limits"}


def file_name(cohort: Cohort, index: int) -> str:
    """With its page and its clock, where the file has several."""
    row = cohort.rows[index]
    line = row.first.line
    following = [other.first.line for other in cohort.rows[index + 1 : index + 2] if other.job == row.job]
    words = [line["source"]]
    if line["page"] > 1 or any(other["page"] > 1 for other in following):
        words.append(f"page {line['page']}")
    if line["clock"] > 1 or any(other["page"] == line["page"] for other in following):
        words.append(f"clock {line['clock']}")
    return ", ".join(words)


def row_name(cohort: Cohort, index: int) -> str:
    line = cohort.line(index)
    id = f" ({line['id']})" if line["id"] else ""
    return f"Row {index + 1}{id}: {file_name(cohort, index)}"


def result(line: Line) -> Pill:
    if line["score"] is None:
        return Pill("Unreadable", OUTCOME_COLOURS["not_applicable"])
    verdict = SHULMAN_1993.verdict(line["score"], line["status"] == "needs_review")
    return Pill(VERDICT_WORDS[verdict], VERDICT_COLOURS[verdict])


def score(line: Line, scale: Scale) -> str:
    """As read, and then its range if it has one."""
    if line["score"] is None:
        return ""
    as_read, *ends = (SHULMAN_1993.convert(one, scale) for one in (line["score"], *line["score_range"]))
    return f"{as_read} (may be {range_in_words(*sorted(ends))})" if len(set(ends)) > 1 else str(as_read)


def what_happened(row: Row, scale: Scale, id: str | None = None) -> str:
    """`id` is the row's, which a reference that was typed may contradict."""
    first, now, steps = row.first.line, row.now.line, []
    if now["score"] is None:
        return ""
    if row.now.no_attempt:
        steps.append("recorded as no attempt")
    elif row.adjustment != Adjustment():
        steps.append("cropped or turned by hand")
    if now["corrections"]:
        steps.append(counted(now["corrections"], "correction"))
    if judged := len(now["struck_fault_codes"]) + sum(fault["added"] for fault in now["faults"]):
        steps.append(f"{counted(judged, 'fault')} added or struck out")
    steps += [f"{name} changed" for field, name in _SETTINGS.items() if first.get(field, now[field]) != now[field]]
    if row.now.reference not in (row.first.reference, "", id):
        steps.append(f"filed under {row.now.reference}")
    if now["confirmed"]:
        verb = "confirmed" if row.now.override_reason is None else "overridden"
        steps.append(f"{verb} by {now['signed_by'] or 'a clinician'}")
    elif steps:
        steps.append("not signed")
    if first["score"] is None:
        steps.append("the machine could not read it")
    elif first["machine_score"] != now["score"]:
        steps.append(f"the machine gave {SHULMAN_1993.convert(first['machine_score'], scale)}")
    words = "; ".join(steps) or ("opened, and not signed" if row.reviewed else "not reviewed")
    return words[0].upper() + words[1:]


def why(now: Result, notes: list[str], scale: Scale) -> str:
    """Any score in it is on `scale`."""
    reason = " ".join(review_reason_text(doubt, scale) for doubt in now.review_reasons)
    if now.override_reason is not None:
        reason = f"The clinician's reason: “{now.override_reason}”."
    return " ".join([reason or now.line.get("error") or now.line["main_reason"], *notes])
