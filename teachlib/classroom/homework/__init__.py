"""Setting homework and marking it: versions, handouts, submissions and the gradebook."""
