"""Pictures: steps as SVG frames for the player, and results as matplotlib figures."""
