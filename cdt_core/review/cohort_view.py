"""A cohort in a tab: the cohort itself, and where the user is in it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cdt_core.batch.cohort import Cohort, Result
from cdt_core.batch.known_scores import Plan
from cdt_core.evaluation.fitting import Fit
from cdt_core.records.signed_pdfs import SignedPdfs
from cdt_core.review.binding import Binding

Section = Literal["Clocks", "Agreement", "Networks", "Known scores"]


class Selection(NamedTuple):
    """Some rows by index, and what they have in common."""

    title: str
    rows: list[int]


@dataclass(eq=False)
class CohortView:
    """The table shows the rows of a `cell`, as of a heat map, if there is one, and else those of `filter`.

    `queue` is what Next and Previous go through. It is fixed when a row is opened, so that signing a clock does not
    take it out. `saved_revision` is the cohort's when a file last held all that a person had done to it.
    """

    cohort: Cohort
    stopped: bool = False
    saved_revision: int | None = None
    section: Section = "Clocks"
    filter: str = "All"
    search: str = ""
    cell: Selection | None = None
    page: int = 1
    # Those that a filter by known score has shown since it was chosen.
    held_rows: set[int] = field(default_factory=set)
    bindings: dict[str, Binding] = field(default_factory=dict)
    queue: Selection = field(default_factory=lambda: Selection("", []))
    thumbnails: dict[Result, str] = field(default_factory=dict)
    last_opened: int | None = None
    typed_known_scores: bool = False
    # What the last sheet of known scores did.
    applied_plan: Plan | None = None
    # With the cohort's revision at the time.
    fit: tuple[int, Fit] | None = None
    # The zip that is being made.
    pdfs: SignedPdfs | None = None

    def show_only(self, cell: Selection) -> None:
        """In the table, from its first page."""
        self.cell, self.section, self.search, self.page = cell, "Clocks", "", 1

    def let_go_of_rows(self) -> None:
        """The table is to show just what its filter finds now."""
        self.cell = None
        self.held_rows.clear()

    @property
    def has_reviews(self) -> bool:
        return self.typed_known_scores or any(row.reviewed for row in self.cohort.rows)
