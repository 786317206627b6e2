import importlib

import pytest

from benchmarks.tables import ROOT, write_table

PAGE = """Before.

| Work | Measured |
|---|---|
| Old | 1 s |
| Older | 2 s |

| Work done | Measured |
|---|---|
| Kept | 3 s |
"""


@pytest.mark.parametrize("name", [path.stem for path in sorted((ROOT / "benchmarks").glob("*.py"))])
def test_a_benchmark_finds_all_that_it_imports(name):
    assert importlib.import_module(f"benchmarks.{name}").__name__.endswith(name)


def test_only_the_named_table_is_rewritten(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(PAGE)
    write_table(page, ["Work"], [[r"New \1", 4]])
    assert page.read_text() == PAGE.replace("| Old | 1 s |\n| Older | 2 s |", r"| New \1 | 4 |")


def test_a_table_that_is_not_there_is_an_error(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(PAGE)
    with pytest.raises(ValueError, match="has 0 tables"):
        write_table(page, ["Clocks"], [["New", 4]])
    assert page.read_text() == PAGE
