"""A scored clock with its review, as a value, as JSON and as a file."""
