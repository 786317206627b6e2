"""Writing a benchmark's figures into the manual, so that no table is typed by hand."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def write_table(page, first_headings, rows):
    """Replace the rows of the one table in `page` whose header starts with these cells, and print them."""
    path, body = ROOT / page, "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
    start = re.escape(f"| {' | '.join(first_headings)} |")
    table = re.compile(rf"^({start}.*\n\|[-|]+\n)(?:\|.*\n)*", re.MULTILINE)
    text, count = table.subn(lambda found: found[1] + body, path.read_text(encoding="utf-8"))
    print(body, flush=True)
    if count != 1:
        raise ValueError(f"{page} has {count} tables that start with {first_headings}.")
    path.write_text(text, encoding="utf-8")
