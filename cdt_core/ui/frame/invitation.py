"""In a classroom: the view on the screen, as a QR code for the projector."""

import segno
import streamlit as st

from cdt_core.ui import classroom
from cdt_core.ui.frame import text

_QR_PX = 420
_QR_MODULE_PX = 12


def offer_to_invite(page: str, query: dict[str, str]) -> None:
    if st.button("Invite the class here", icon=":material/qr_code:"):
        _invitation(page, query)


@st.dialog("Join on your phone", width="large")
def _invitation(page: str, query: dict[str, str]) -> None:
    host, *others = classroom.hosts()
    if others:
        host = st.radio("This computer's address on the room's network", [host, *others], horizontal=True)
    link = classroom.invitation(host, page, query)
    code = segno.make_qr(link).png_data_uri(scale=_QR_MODULE_PX)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.image(code, width=_QR_PX, alt="The link as a QR code")
        with st.container():
            text.large(f"Join code: {classroom.join_code()}")
            st.code(link, language=None, wrap_lines=True)
            text.small("It opens this page, with the choices that the link names. No one's own drawing goes with it.")
