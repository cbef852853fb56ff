"""What a curator gets besides the alignment: a summary, evidence, a review page, missing subsumptions."""
