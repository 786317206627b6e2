"""The dashboard's entry point: `streamlit run app.py`.

Streamlit uses this file twice. It imports it once, to start the server, and it runs it as the page at "/".
"""

from functools import partial

import streamlit as st

from cdt_core.ui import first_page, server

if __name__ == "__main__":
    st.switch_page("pages/score.py")
else:
    # Streamlit looks for this call in this file's text, so it cannot move into server.py.
    app = st.App(
        __file__,
        lifespan=partial(server.lifespan, get_ready=first_page.get_ready),
        routes=server.routes(),
        middleware=server.middleware(),
    )
