"""`cdt app`."""

import os
from argparse import Namespace
from contextlib import suppress

from click import Abort
from streamlit import net_util
from streamlit.web import cli

from cdt_core.case.limits_file import limits_toml
from cdt_core.cli.settings import limits_in
from cdt_core.resources import APP_ROOT, IDLE_VARIABLE, LIMITS_VARIABLE, MODELS_VARIABLE


def serve(arguments: Namespace) -> int:
    if arguments.models:
        os.environ[MODELS_VARIABLE] = str(arguments.models.resolve())
    if arguments.idle_minutes:
        os.environ[IDLE_VARIABLE] = str(arguments.idle_minutes)
    if arguments.limits:
        os.environ[LIMITS_VARIABLE] = limits_toml(limits_in(arguments.limits), comments=[])
    _never_look_up_addresses()
    options = []
    if arguments.port:
        options.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        options.append("--server.headless=true")
    with suppress(Abort):  # Ctrl+C, which is the usual way to stop it
        cli.main(["run", str(APP_ROOT / "app.py"), *options], prog_name="streamlit", standalone_mode=False)
    return 0


def _never_look_up_addresses() -> None:
    """Streamlit would ask an outside host for this computer's address when a WebSocket names another origin.

    It has no setting for that. A page that is served from here has the server's own origin, and needs no lookup.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
