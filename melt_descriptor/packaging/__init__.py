"""The packages that an OAEI organiser runs."""
