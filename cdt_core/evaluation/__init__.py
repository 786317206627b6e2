"""Metrics over many clocks."""
