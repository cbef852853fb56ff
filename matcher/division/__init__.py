"""Dividing a task into self-contained subtasks, running a base on them, and merging its answers."""
