"""The parts of the Visits page."""
