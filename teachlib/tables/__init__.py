"""Where tables come from and go to: shipped data, generated shapes and users' files."""
