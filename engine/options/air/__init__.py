"""The series' options for the air war."""
