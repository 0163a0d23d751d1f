"""Fresh problems to do on paper, each with its check and its working. Start at `topics.py`."""
