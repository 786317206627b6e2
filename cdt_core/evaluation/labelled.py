"""Which clocks count towards agreement."""

from collections import defaultdict

from cdt_core.batch.places import folder_conflict
from cdt_core.batch.results import Outcome
from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.errors import InputError
from cdt_core.io.manifest import Entry

# Each file's clocks, with their known scores on the user's scale.
Files = list[list[Outcome]]
# A clock that counts, with its known score on the 1993 scale.
Counted = tuple[int, Outcome]
# That score, with the clock's entry and the machine's own line.
Labelled = tuple[int, Entry, Line]


def known_score(entry: Entry, scale: Scale) -> int:
    """The entry's score, which is on `scale`, on the 1993 scale."""
    if entry.score is None or entry.score not in scale.scores:
        raise InputError(
            f"{entry.file} has the score {entry.score}, which is not on a scale of {scale.best} (best) to "
            f"{scale.worst}. Check the scale."
        )
    return scale.convert(entry.score, SHULMAN_1993)


def with_a_result(clocks: list[Counted]) -> list[Labelled]:
    """Those that the machine scored."""
    return [(known, one.entry, one.stages.machine) for known, one in clocks if one.stages.machine["score"] is not None]


def comparable(files: Files, scale: Scale) -> tuple[list[Counted], list[str]]:
    """The clocks that count, and a sentence on each kind that does not."""
    clocks = [one for file in files for one in file]
    labelled = [(known_score(one.entry, scale), one) for one in clocks if one.entry.score is not None]
    single = [(known, one) for known, one in labelled if not one.entry.shared]
    listings: dict[object, list[Counted]] = defaultdict(list)
    for known, one in single:
        line = one.stages.machine
        listings[line["source"], line["page"], line["clock"], line.get("time")].append((known, one))
    agreed = [same for same in listings.values() if len({known for known, _ in same}) == 1]
    by_folder = [one for _, one in single if one.entry.score == one.entry.folder_score]
    counts = {
        "Clocks with no known score were left out": len(clocks) - len(labelled),
        "Clocks that share one known score with others of their file were left out": len(labelled) - len(single),
        "Clocks listed more than once with one score were counted once": sum(len(same) > 1 for same in agreed),
        "Clocks listed more than once with different scores were left out": len(listings) - len(agreed),
    }
    if len(by_folder) < len(single):
        counts["Clocks whose known score is their folder's name"] = len(by_folder)
    notes = [f"{what}: {count}." for what, count in counts.items() if count]
    notes += dict.fromkeys(note for one in clocks if one.entry.score is None for note in one.entry.notes)
    notes += dict.fromkeys(f"{one.entry.file}: {text}" for one in clocks if (text := folder_conflict(one.entry)))
    return [same[0] for same in agreed], notes
