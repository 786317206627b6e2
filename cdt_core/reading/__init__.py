"""Drawing to Reading: ink, face, numerals and hands."""
