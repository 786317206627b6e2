"""The parts of the Drawing process page."""
