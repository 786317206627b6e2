"""A result's JSON line in a few sentences, for the terminal."""

from collections.abc import Mapping
from typing import Any

from cdt_core.clock.opinion import Opinion
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.wording.opinions import opinion_sentences
from cdt_core.wording.verdict import (
    INCOMPLETE_READING,
    VERDICT_WORDS,
    describe_score,
    meaning,
    other_time_question,
    own_limits_in_words,
)


def summary(line: Mapping[str, Any]) -> str:
    if line["status"] == "unreadable":
        return f"Unreadable. {line['error']}"
    score, needs_review = line["score"], line["status"] == "needs_review"
    verdict = VERDICT_WORDS[SHULMAN_1993.verdict(score, needs_review)]
    sentences = [f"{verdict}. {describe_score(score, line['score_range'])}, for {line['time']}.", line["main_reason"]]
    if line["other_time"]:
        sentences.append(other_time_question(line["other_time"]))
    # An override that sets faults aside may contradict any of the rules' questions and findings.
    faults, findings = ([], []) if line.get("overridden_fault_codes") else (line["faults"], line["findings"])
    sentences += dict.fromkeys(f"Check: {fault['text']}" for fault in faults if not fault["sure"])
    sentences += [f"Review: {reason}" for reason in line["review_reasons"]]
    if not line["reading_complete"]:
        sentences.append(INCOMPLETE_READING)
    if line["own_limits"]:
        sentences.append(own_limits_in_words(line["own_limits"]))
    opinions = [
        opinion_sentences(name, Opinion(**one), line["time"], line["reader"]) for name, one in line["opinions"].items()
    ]
    return "\n".join([*sentences, *findings, *line["notes"], *opinions, meaning(score, needs_review)])
