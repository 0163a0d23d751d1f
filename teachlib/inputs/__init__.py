"""Check what the caller gave, and say what is wrong with it, before any mathematics begins."""
