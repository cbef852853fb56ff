"""`twinmap review`: the review page on a local server, with the decisions in a file."""
