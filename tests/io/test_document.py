import pytest

from cdt_core import UnreadableError
from cdt_core.io.load import open_document
from tests.clocks import png, stroke_file


@pytest.mark.parametrize("make", [png, stroke_file])
def test_a_page_that_a_file_lacks_is_never_opened_as_another(make):
    with pytest.raises(UnreadableError, match="no page 2"):
        open_document(make()).load(1)
