"""Each file here takes the database to the version that its name begins with."""
