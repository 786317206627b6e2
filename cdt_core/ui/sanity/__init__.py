"""The parts of the Sanity checks page."""
