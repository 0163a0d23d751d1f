"""Wrappers that skip work on large data. Each is handed the plain function, and agrees with it.

A wrapper is here only if it at least halves a wait of a second or more.
"""
