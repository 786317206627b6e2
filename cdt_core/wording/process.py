"""How a clock was drawn."""

from cdt_core.clock.process import ProcessMeasures

_ANSWERS = {True: "yes", False: "no", None: "not known"}


def process_in_words(process: ProcessMeasures, of_a_clock: bool = True) -> dict[str, str]:
    """By label. Times that were not measured are left out."""
    seconds = {
        "Total time": process.total_s,
        "Ink time": process.ink_s,
        "Thinking time": process.thinking_s,
        "Latency after the face": process.after_face_s,
        "Latency before the first hand": process.before_first_hand_s,
        "Longest pause": process.longest_pause_s,
    }
    words = {name: f"{value:.1f} s" for name, value in seconds.items() if value is not None}
    words |= {"Strokes": str(process.stroke_count), "Strokes undone": str(process.undone_strokes)}
    if of_a_clock:
        words["12, 3, 6 and 9 first"] = _ANSWERS[process.anchors_first]
        words["Numeral order"] = " ".join(map(str, process.numeral_order)) or "none"
    return words
