"""From seeds and candidates to a probability for each candidate."""
