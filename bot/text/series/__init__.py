"""Words for the series' rules."""
