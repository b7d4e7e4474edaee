"""Advice on what this theater adds."""
