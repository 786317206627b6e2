"""Giving a scored cohort known scores and ids from a sheet: first a plan for a person to read, then the change."""

from collections import defaultdict
from dataclasses import dataclass, replace

from cdt_core.batch.cohort import Cohort
from cdt_core.batch.jobs import DISPUTED, finder_among, found_for
from cdt_core.batch.places import place_in_words, with_score
from cdt_core.errors import InputError
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Entry, Manifest
from cdt_core.wording.phrases import counted

_SCORE = "Known score"
_ID = "Id"


@dataclass(frozen=True)
class Change:
    """One value of the cohort's row with this `index`, as text. `old` is empty if there was none."""

    index: int
    what: str
    old: str
    new: str
    remark: str = ""


@dataclass(frozen=True)
class Plan:
    """What a sheet would do to a cohort at this `revision`. `entries` are the new ones, by the index of their row.

    `left_out` has a sentence on everything in the sheet that would not be used. `other_ids` counts the sheet's rows
    whose id is not the cohort's. `source` is a sentence on where the scores came from.
    """

    revision: int
    entries: dict[int, Entry]
    changes: list[Change]
    left_out: list[str]
    other_ids: int
    summary: str
    source: str


def plan_sheet(cohort: Cohort, sheet: Manifest, replace_ids: bool = False) -> Plan:
    """Changes nothing. An empty cell leaves an earlier value standing.

    A row is not used for a clock with another time, since it may be about another test. Nor is it for one with
    another id, given or typed, since it may be another patient's, unless `replace_ids` says that the sheet is right.
    """
    if not ({"score", "numerals"} & sheet.used.keys() or {"file", "id"} <= sheet.used.keys()):
        raise InputError("Choose the column that holds the known scores, or those of both the files and their ids.")
    finder = _Finder(cohort, sheet)
    offered: dict[int, list[Entry]] = defaultdict(list)
    left_out, other_ids = [], 0
    for entry in sheet.entries:
        try:
            indices = finder.rows_for(entry)
            if other_id := _other_id(cohort, indices, entry):
                other_ids += 1
                if not replace_ids:
                    raise InputError(f'Its id is "{entry.id}", and the cohort has "{other_id}".')
        except InputError as error:
            left_out.append(f"{_name_of(entry)} is not used. {error}")
            continue
        left_out += entry.notes
        if entry.shared or len({cohort.rows[index].first.origin for index in indices}) > 1:
            if entry.score is not None or entry.numerals:
                left_out.append(
                    f"{_name_of(entry)}: its score or numerals are not used, since they are for several clocks at "
                    "once. Give each clock a row, with its page and clock."
                )
            entry = replace(entry, score=None, numerals=None)
        for index in indices:
            offered[index].append(entry)

    entries, changes = {}, []
    for index, rows in sorted(offered.items()):
        if disputed := _disputed(rows):
            left_out += [f"{_name_of(row)} is not used. Its clock is listed with different {disputed}." for row in rows]
            continue
        entries[index] = _merged(cohort, index, rows)
        changes += _changes(cohort, index, entries[index])
    source = f' Known scores were later taken from a column "{sheet.used["score"]}".' if "score" in sheet.used else ""
    return Plan(cohort.revision, entries, changes, left_out, other_ids, _summary(cohort, entries, changes), source)


def apply_plan(cohort: Cohort, plan: Plan) -> None:
    """Exactly the changes that were shown, or none."""
    if plan.revision != cohort.revision:
        raise InputError("The cohort has changed since that list was shown, so nothing was done. Check it again.")
    for index in {change.index for change in plan.changes}:
        cohort.change_entry(index, plan.entries[index])
    if any(change.what == _SCORE for change in plan.changes) and plan.source not in cohort.manifest_note:
        cohort.manifest_note += plan.source


class _Finder:
    """Which of a cohort's rows a sheet's row is about: by its file, or by its id if the sheet has no files."""

    def __init__(self, cohort: Cohort, sheet: Manifest) -> None:
        self._cohort, self._by_file = cohort, "file" in sheet.used
        self._rows_by_name: dict[str, list[int]] = {job.name: [] for job in cohort.jobs}
        self._rows_by_id: dict[str, list[int]] = defaultdict(list)
        for index, row in enumerate(cohort.rows):
            self._rows_by_name[cohort.jobs[row.job].name].append(index)
            if id := cohort.id_of(index):
                self._rows_by_id[id.casefold()].append(index)
        find = finder_among(list(map(_as_uploaded, self._rows_by_name)))
        self._files, self._disputed = found_for(sheet.entries, find)

    def rows_for(self, entry: Entry) -> list[int]:
        """Raises InputError, with the reason, if there are none."""
        if entry.problem:
            raise InputError(entry.problem)
        rows = self._cohort.rows
        indices = self._in_its_file(entry) if self._by_file else self._with_its_id(entry)
        indices = [
            index for index in indices if entry.covers(rows[index].first.origin.page, rows[index].first.origin.clock)
        ]
        if not indices:
            raise InputError("The cohort has no such page or clock.")
        with_its_id = self._rows_by_id[(entry.id or "").casefold()]
        return self._for_its_time([index for index in indices if index in with_its_id] or indices, entry)

    def _in_its_file(self, entry: Entry) -> list[int]:
        file = self._files[entry.file]
        file.read()  # raises the reason why no one file has that name
        if file.name in self._disputed:
            raise InputError(DISPUTED)
        if not self._rows_by_name[file.name]:
            raise InputError("Its file is not scored yet. Score the rest, and load the sheet again.")
        return self._rows_by_name[file.name]

    def _with_its_id(self, entry: Entry) -> list[int]:
        indices = self._rows_by_id[(entry.id or "").casefold()]
        if not indices:
            raise InputError("No clock that has been scored has that id.")
        if len({self._cohort.rows[index].first.origin.source for index in indices}) > 1:
            raise InputError("Several files have that id.")
        return indices

    def _for_its_time(self, indices: list[int], entry: Entry) -> list[int]:
        same = [index for index in indices if entry.time is None or str(entry.time) in self._times_of(index)]
        if not same:
            time = self._times_of(indices[0])[0]
            raise InputError(
                f"Its time is {entry.time}, and it was scored against {time}. Score a new cohort with this manifest."
            )
        return same

    def _times_of(self, index: int) -> list[str]:
        """As it is now, and as it was first scored: a reviewer may have changed it."""
        row = self._cohort.rows[index]
        asked = str(row.entry.time or self._cohort.settings.time)
        return [result.line.get("time", asked) for result in (row.now, row.first)]


def _as_uploaded(path: str) -> Member:
    """Enough of the file to match a manifest's row to it."""
    end_of_zip = path.lower().find(".zip/")
    if end_of_zip < 0:
        return Member(path, 0, bytes)
    slash = end_of_zip + len(".zip")
    return Member(path[slash + 1 :], 0, bytes, path[:slash])


def _name_of(entry: Entry) -> str:
    which = ", ".join(filter(None, [entry.file or f'id "{entry.id or ""}"', place_in_words(entry)]))
    return f"Line {entry.line} ({which})"


def _other_id(cohort: Cohort, indices: list[int], entry: Entry) -> str | None:
    """An id of these rows that the entry contradicts."""
    for id in map(cohort.id_of, indices):
        if id and entry.id and id.casefold() != entry.id.casefold():
            return id
    return None


def _disputed(rows: list[Entry]) -> str:
    """What the sheet's rows for one clock disagree on, if anything."""
    values: dict[str, set[object]] = defaultdict(set)
    for row in rows:
        values["scores"].add(row.score)
        values["ids"].add(row.id and row.id.casefold())
        values["numerals"].add(row.numerals)
        for heading, cell in row.own_columns:
            values[f'values of "{heading}"'].add(cell or None)
    return next((what for what, found in values.items() if len(found - {None}) > 1), "")


def _merged(cohort: Cohort, index: int, rows: list[Entry]) -> Entry:
    entry = cohort.rows[index].entry
    for row in rows:
        if row.id and row.id.casefold() != (cohort.id_of(index) or "").casefold():
            entry = replace(entry, id=row.id)
        if row.score is not None:
            entry = with_score(entry, row.score)
        filled = {heading: cell for heading, cell in row.own_columns if cell}
        columns = dict(entry.own_columns) | filled
        entry = replace(entry, numerals=row.numerals or entry.numerals, own_columns=tuple(columns.items()))
    return entry


def _changes(cohort: Cohort, index: int, new: Entry) -> list[Change]:
    row = cohort.rows[index]
    before, after = _values(row.entry, row.now.reference), _values(new, row.now.reference)
    changes = []
    for what, value in after.items():
        if value != before.get(what, ""):
            remark = ""
            if what == _ID and row.now.reference not in ("", value):
                remark = (
                    f'Its record keeps the reference "{row.now.reference}" until you change that on the Score page.'
                )
            changes.append(Change(index, what, before.get(what, ""), value, remark))
    return changes


def _values(entry: Entry, typed_id: str) -> dict[str, str]:
    """All that a sheet can change, as it is shown."""
    score = "" if entry.score is None else str(entry.score)
    if score and entry.shared:
        score += " (for several clocks)"
    values = {_ID: entry.id or typed_id, _SCORE: score, "Numerals": " ".join(map(str, entry.numerals or ()))}
    return values | {f'Column "{heading}"': cell for heading, cell in entry.own_columns}


def _summary(cohort: Cohort, entries: dict[int, Entry], changes: list[Change]) -> str:
    sentences = []
    for what, label in ((_SCORE, "Known scores"), (_ID, "Ids")):
        olds = [change.old for change in changes if change.what == what]
        sentences.append(f"{label}: {olds.count('')} added, {len(olds) - olds.count('')} replaced.")
    without = sum(entries.get(index, row.entry).score is None for index, row in enumerate(cohort.rows))
    return " ".join([*sentences, f"That leaves {counted(without, 'clock')} with no known score."])
