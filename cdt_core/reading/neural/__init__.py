"""The default reader: a detector, a crop reader and an assignment of values."""
