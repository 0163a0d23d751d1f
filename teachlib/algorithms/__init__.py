"""The mathematics of the course. Start reading at `linkage.py` and `kmeans.py`."""
