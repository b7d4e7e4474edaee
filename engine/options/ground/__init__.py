"""The series' options for land and sea."""
