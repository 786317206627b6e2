"""From a whole page to the clean crop of each clock on it."""
