"""The dashboard's entry point: `streamlit run app.py`. Each file in pages/ also stands alone."""

import streamlit as st

st.switch_page("pages/score.py")
