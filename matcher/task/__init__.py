"""A matching task, and what the stages hand on."""
