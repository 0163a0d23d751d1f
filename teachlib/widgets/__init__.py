"""The player: as a recording (`play`), live (`Stepper`), and inside the explorers."""
