"""The lessons and homework that ship with the package."""
