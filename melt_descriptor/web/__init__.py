"""The web interface of MELT."""
