"""The dashboard's entry point: `streamlit run app.py`.

Streamlit uses this file twice. It imports it once, to start the server, and it runs it as the page at "/".
"""

import streamlit as st

from cdt_core.ui import server

if __name__ == "__main__":
    st.switch_page("pages/score.py")
else:
    # Streamlit looks for this call in this file's text, so it cannot move into server.py.
    app = st.App(__file__, lifespan=server.lifespan, routes=server.routes(), middleware=server.middleware())
