"""The system adapter for the HOBBIT platform."""
