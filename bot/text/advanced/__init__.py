"""Words for the Advanced Game."""
