"""Corrections to the position, which every game has."""
