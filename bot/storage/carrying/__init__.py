"""What release 0.1 stored is carried over to the present rules here. No old rule is kept, only what it was called."""
