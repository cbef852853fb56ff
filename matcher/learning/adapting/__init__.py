"""Adapting the shipped model to a task, from what is known of some of its pairs."""
