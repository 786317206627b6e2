"""`cdt app`."""

import os
from argparse import Namespace
from contextlib import suppress

from click import Abort
from streamlit.web import cli

from cdt_core.case.limits_file import limits_toml
from cdt_core.cli.settings import guests_in, limits_in
from cdt_core.resources import (
    APP_ROOT,
    HEADLINE_VARIABLE,
    IDLE_VARIABLE,
    JOIN_CODE_VARIABLE,
    LIMITS_VARIABLE,
    MODELS_VARIABLE,
)
from cdt_core.ui import classroom


def serve(arguments: Namespace) -> int:
    if arguments.models:
        os.environ[MODELS_VARIABLE] = str(arguments.models.resolve())
    if arguments.idle_minutes:
        os.environ[IDLE_VARIABLE] = str(arguments.idle_minutes)
    if arguments.limits:
        os.environ[LIMITS_VARIABLE] = limits_toml(limits_in(arguments.limits), comments=[])
    os.environ[HEADLINE_VARIABLE] = arguments.headline
    options = []
    if arguments.port:
        options.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        options.append("--server.headless=true")
    if arguments.classroom:
        os.environ[JOIN_CODE_VARIABLE] = classroom.new_join_code()
        address = os.environ.get("STREAMLIT_SERVER_ADDRESS", classroom.EVERY_ADDRESS)
        options += [f"--server.address={address}", f"--server.maxUploadSize={classroom.MAX_UPLOAD_MB}"]
        # Streamlit's own greeting has a link without the code.
        options.append("--logger.hideWelcomeMessage=true")
    if arguments.scorer:
        guests_in(arguments)  # so that the terminal hears at once of one that cannot be used
        options += ["--", *(f"--scorer={name}" for name in arguments.scorer)]
    with suppress(Abort):  # Ctrl+C, which is the usual way to stop it
        cli.main(["run", str(APP_ROOT / "app.py"), *options], prog_name="streamlit", standalone_mode=False)
    return 0
