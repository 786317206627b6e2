"""Overlays and plots, shared by the pages and the PDF."""
