"""Data sets and training loops. Never imported to score a clock."""
