"""Saliency methods and their sanity checks."""
