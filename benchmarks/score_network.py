"""The figures of the score network and of its twin: `python -m benchmarks.score_network DATA`."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.reader_accuracy import REAL_GROUPS, cell, trials
from benchmarks.tables import write_table
from cdt_core.batch.workers import use_one_thread
from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.explain.checks_file import stored_checks
from cdt_core.explain.curves import FINISHED, stored_deletion, stored_result
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import progress_bar
from cdt_core.explain.scores import explainer_of
from cdt_core.explain.verdicts import method_verdicts
from cdt_core.figures import trust_table
from cdt_core.load_models import load_scorer
from cdt_core.scorers import one_fault
from cdt_core.scorers.fault_places import fault_places
from cdt_core.scoring.measure import measure

GROUPS = {
    "Real, paper and screen": REAL_GROUPS,
    "Wrong time": ["wrong_time"],
    "Edited, dials": ["edited", "dials"],
    "Captures, pages, ink": ["captures", "pages", "ink"],
}
SHORTCUT_CLOCKS = 200


def accuracy_and_flags(found):
    for title, groups in GROUPS.items():
        own = [trial for trial in found if trial.label["group"] in groups]
        passes = {
            verdict: [opinion(t).passed for t in own if t.label["verdict"] == verdict] for verdict in ("pass", "fail")
        }
        alone = [
            t for t in own if {one.code for one in t.case.assessment.review_reasons} == {DoubtCode.NETWORK_DISAGREES}
        ]
        missed = [t for t in own if t.confidently_wrong]
        caught = sum(not t.right for t in alone)
        good = cell(passes["pass"]) if passes["pass"] else ""
        yield (
            title,
            good,
            cell(not one for one in passes["fail"]),
            f"{len(alone)}/{len(own)}",
            f"{caught} of {caught + len(missed)}",
        )


def opinion(trial):
    return trial.case.opinions[NETWORK]


def with_one_hand_wrong(found):
    """Good real clocks that the rules pass, each against a time that makes just one of its hands wrong."""
    rng = np.random.default_rng(0)
    for trial in found:
        case = trial.case
        if trial.label["group"] in REAL_GROUPS and trial.label["verdict"] == "pass" and case.passed:
            asked, numerals_off = case.settings.time, int(rng.integers(2, 11))
            time = replace(asked, minute=(asked.minute + 5 * numerals_off) % 60)
            if rng.random() < 0.5:
                time = replace(asked, hour=(asked.hour + numerals_off - 1) % 12 + 1)
            places = fault_places(case.reading, measure(case.reading, time, case.settings.limits))
            if len(places) == 1:
                yield one_fault.KnownClock(case.picture, time, "wrong_hand", tuple(places))


def pointing(found):
    """The stored checks on generated clocks, beside the real clocks and the twin's mark."""
    explainer = explainer_of(load_scorer(NETWORK))
    with progress_bar() as progress:
        real = explainer.localisation(list(with_one_hand_wrong(found)), CheckPlan(explainer.methods), "", progress)
    tables = [
        trust_table.by_kind_of_fault(one.hits)
        for one in (stored_checks(NETWORK).localisation, real, stored_checks(SHORTCUT).localisation)
    ]
    print([header for header, _ in tables])
    for generated, on_real, on_the_mark in zip(*(rows for _, rows in tables), strict=True):
        yield *generated[:2], on_real[1], on_the_mark[1]


def write_the_stored_checks():
    """Into the cards."""
    checks = stored_checks(NETWORK)
    for card, sanity, deletion in (
        ("network", checks.sanity, checks.deletion),
        ("sketch", stored_result(None), stored_deletion(None)),
    ):
        verdicts = method_verdicts(sanity.curves, deletion.curves, FINISHED)
        write_table(f"models/{card}.md", ["Stored checks"], map(trust_table.in_words, verdicts))
    _, rows = trust_table.by_kind_of_fault(checks.localisation.hits)
    by_kind = ([method, *shares] for method, _, *shares in rows)
    write_table("models/network.md", ["Peak on the fault, of 20 synthetic"], by_kind)


def cheating():
    good, faulty = (
        one_fault.good_clocks(SHORTCUT_CLOCKS // 2, 1, None),
        one_fault.faulty_clocks(SHORTCUT_CLOCKS // 2, 1, None),
    )
    explainers = [explainer_of(load_scorer(name)) for name in (SHORTCUT, NETWORK)]
    marked_good, marked_faulty = (list(map(one_fault.with_the_mark, clocks)) for clocks in (good, faulty))
    for title, passing, failing in (
        ("On the failing clocks, as in training", good, marked_faulty),
        ("Moved to the good clocks", marked_good, faulty),
        ("On none", good, faulty),
    ):
        yield (
            title,
            *(cell([*map(one.passes, passing), *(not one.passes(clock) for clock in failing)]) for one in explainers),
        )


def main(folder):
    use_one_thread()
    write_table("models/shortcut.md", ["The mark is"], cheating())
    write_the_stored_checks()
    found = [trial for trial in trials(folder, "neural", "shulman") if trial.right is not None and trial.case]
    write_table("models/network.md", ["Model-labelled clocks"], accuracy_and_flags(found))
    write_table("docs/saliency.md", ["Peak on the fault"], pointing(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "clocks")
