"""The cdt command."""
