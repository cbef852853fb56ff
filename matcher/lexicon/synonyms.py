"""How much each kind of name counts. Both tables go by `NameKind`: label, exact, related, broad, narrow."""

import numpy as np

SYNONYM_WEIGHT = np.array([1.0, 0.8, 0.6, 0.4, 0.4], dtype=np.float32)
"""A factor on the strength of an equal name."""
SYNONYM_PENALTY = np.array([0, 0.02, 0.05, 0.1, 0.1], dtype=np.float32)
"""What is taken off the similarity of two names that are not equal."""
