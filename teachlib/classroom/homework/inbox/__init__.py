"""From a platform's download to the one file to mark for each student."""
