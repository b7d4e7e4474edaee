"""Each part of `nextwar bench` works in a temporary directory, needs no token and opens no socket."""
