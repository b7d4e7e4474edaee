"""One request: find its game or campaign, lock it, run the commands, get any agreement, and save."""
