"""Visits: one patient's clocks across dates."""

from cdt_core.ui import shell, visits

with shell.page("visits") as work:
    visits.ask_for_visits(work)
    visits.show_history(work)
