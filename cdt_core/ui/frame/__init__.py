"""What every page shares: its transport, questions, text, widgets, settings, pad and current sketch."""
