"""The series updates."""
