"""The player: as a recording (`play`), live (`Stepper`), and inside the explorers."""

WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
