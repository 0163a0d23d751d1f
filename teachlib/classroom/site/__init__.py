"""Notebooks as pages that need no Python and no network: the site and its slides."""
