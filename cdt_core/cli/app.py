"""`cdt app`."""

import os
import secrets
from argparse import Namespace
from contextlib import suppress

from click import Abort
from streamlit.web import cli

from cdt_core.case.limits_file import limits_toml
from cdt_core.cli.settings import guests_in, limits_in
from cdt_core.resources import (
    APP_ROOT,
    EVERY_ADDRESS,
    HEADLINE_VARIABLE,
    IDLE_VARIABLE,
    JOIN_CODE_VARIABLE,
    LIMITS_VARIABLE,
    MODELS_VARIABLE,
)

CLASSROOM_UPLOAD_MB = 5
# No two of these look alike on a projector. Eight of them are one code in 850,000 million.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 8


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
        os.environ[JOIN_CODE_VARIABLE] = new_join_code()
        options += classroom_options()
    if arguments.scorer:
        guests_in(arguments)  # so that the terminal hears at once of one that cannot be used
        options += ["--", *(f"--scorer={name}" for name in arguments.scorer)]
    with suppress(Abort):  # Ctrl+C, which is the usual way to stop it
        cli.main(["run", str(APP_ROOT / "app.py"), *options], prog_name="streamlit", standalone_mode=False)
    return 0


def new_join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def classroom_options() -> list[str]:
    """Streamlit's. It listens on every network of this computer, unless one address is named."""
    return [
        f"--server.address={os.environ.get('STREAMLIT_SERVER_ADDRESS') or EVERY_ADDRESS}",
        f"--server.maxUploadSize={CLASSROOM_UPLOAD_MB}",
        "--logger.hideWelcomeMessage=true",  # its link has no join code
    ]
