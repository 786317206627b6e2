"""Generated clocks with known truth, for training, tests and samples."""
