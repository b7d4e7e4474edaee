"""Advice on ground movement and combat."""
