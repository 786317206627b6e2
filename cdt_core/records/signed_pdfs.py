"""The PDFs of a cohort's signed rows as one zip. It is made a row at a time, so that a page can show its progress."""

import io
import zipfile

from cdt_core.batch.cohort import Cohort
from cdt_core.records.kinds import PDF, RECORDS, file_name
from cdt_core.records.options import RecordOptions
from cdt_core.wording.phrases import counted


def signed_rows(cohort: Cohort) -> list[int]:
    """By index."""
    return [index for index, row in enumerate(cohort.rows) if row.now.line.get("confirmed")]


class SignedPdfs:
    """Call `add_next` until `is_whole`, and then `finish`. It is of the cohort's `revision` when it was begun."""

    def __init__(self, cohort: Cohort, options: RecordOptions) -> None:
        self.revision = cohort.revision
        self.rows = signed_rows(cohort)
        self._cohort = cohort
        self._options = options
        self._file = io.BytesIO()
        # A PDF is compressed already.
        self._zip = zipfile.ZipFile(self._file, "w", zipfile.ZIP_STORED)

    @property
    def done(self) -> int:
        """How many of the `rows` are in the zip."""
        return len(self._zip.filelist)

    @property
    def is_whole(self) -> bool:
        return self.done == len(self.rows)

    @property
    def size_bytes(self) -> int:
        """So far."""
        return self._file.tell()

    def add_next(self) -> None:
        """The row's number leads the name, since two rows may have one reference and date, or neither."""
        index = self.rows[self.done]
        case = self._cohort.rows[index].now.case()
        assert case, "a signed row has a case"
        digits = len(str(len(self._cohort.rows)))
        name = f"row-{index + 1:0{digits}}_{file_name(case.visit, PDF)}"
        self._zip.writestr(name, RECORDS[PDF].write([case], self._options))

    def finish(self) -> bytes:
        """The zip."""
        self._zip.close()
        return self._file.getvalue()

    @property
    def contents_in_words(self) -> str:
        """What it holds, and what it lacks."""
        parts = [counted(len(self.rows), "signed PDF")]
        if unsigned := len(self._cohort.rows) - len(self.rows):
            parts.append(f"{counted(unsigned, 'row')} left out as unsigned")
        if self._cohort.waiting:
            parts.append(f"{counted(self._cohort.waiting, 'file')} not scored yet")
        return ", ".join(parts)
