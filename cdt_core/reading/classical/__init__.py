"""The pipeline of Suermann et al., kept as the reference."""
