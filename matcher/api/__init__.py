"""The entry points of the Python API, and what they return."""
