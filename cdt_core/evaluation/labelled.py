"""Which clocks count towards agreement."""

from collections import defaultdict

from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.errors import InputError
from cdt_core.io.manifest import Entry

# Each file's entry, with its known score on the user's scale, and its result lines.
Files = list[tuple[Entry, list[Line]]]
# A known score on the 1993 scale, with its entry and its one line.
Labelled = tuple[int, Entry, Line]


def known_score(entry: Entry, scale: Scale) -> int:
    """The entry's score, which is on `scale`, on the 1993 scale."""
    if entry.score is None or entry.score not in scale.scores:
        raise InputError(
            f"{entry.file} has the score {entry.score}, which is not on a scale of {scale.best} (best) to "
            f"{scale.worst}. Check the scale."
        )
    return scale.convert(entry.score, SHULMAN_1993)


def with_a_result(labelled: list[Labelled]) -> list[Labelled]:
    return [one for one in labelled if one[2]["score"] is not None]


def comparable(files: Files, scale: Scale) -> tuple[list[Labelled], list[str]]:
    """The clocks that count, and a sentence on each kind that does not."""
    labelled = [(known_score(entry, scale), entry, lines) for entry, lines in files if entry.score is not None]
    single = [(score, entry, lines[0]) for score, entry, lines in labelled if len(lines) == 1]
    listings: dict[object, list[Labelled]] = defaultdict(list)
    for number, one in enumerate(single):
        listings[one[2].get("source", number), one[2].get("time")].append(one)
    agreed = [same for same in listings.values() if len({score for score, _, _ in same}) == 1]
    counts = {
        "Files with no known score were left out": len(files) - len(labelled),
        "Files with one score but several clocks were left out": len(labelled) - len(single),
        "Files listed more than once with one score were counted once": sum(len(same) > 1 for same in agreed),
        "Files listed more than once with different scores were left out": len(listings) - len(agreed),
    }
    notes = [f"{what}: {count}." for what, count in counts.items() if count]
    notes += dict.fromkeys(note for entry, _ in files if entry.score is None for note in entry.notes)
    return [same[0] for same in agreed], notes
