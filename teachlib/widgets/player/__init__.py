"""The scripts and styles of the player."""
