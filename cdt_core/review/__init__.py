"""A person's work on clocks, with no Streamlit and no torch: values, commands, and the one `apply` between them."""
