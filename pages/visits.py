"""Visits: one patient's clocks across dates."""

from cdt_core.ui import shell
from cdt_core.ui.visits import history

with shell.page("visits") as work:
    history.ask_for_visits(work)
    history.show_history(work)
