"""Running an ONNX network over tokenised texts."""

import os
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from matcher.core.arrays import Floats, Ints, unit_rows
from matcher.core.parallel import in_parallel

MOST_TOKENS = 48  # per text
_TOKENS_PER_BATCH = 512


def open_network(network: Path | bytes) -> Any:
    """An ONNX Runtime session that runs on its caller's thread.

    :param network: An ONNX file, or its content.
    """
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Or it reports to its maker, from import on.
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Batches in parallel scale better than threads within one.
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def encode_in_batches(tokens: list[list[int]], run: Callable[[Ints], Floats]) -> Floats:
    """One vector of length one per text. A batch holds texts of one length, so nothing is padded.

    :param tokens: Each text's token numbers.
    :param run: It gives a vector for each row of a batch.
    """
    # Quantisation may depend on a batch's other members, so batches must not depend on the order of texts.
    order = sorted(range(len(tokens)), key=lambda text: (len(tokens[text]), tokens[text]))
    batches = []
    for length, members in groupby(order, key=lambda text: len(tokens[text])):
        group = np.array([tokens[text] for text in members])
        batches += np.array_split(group, 1 + len(group) * length // _TOKENS_PER_BATCH)
    return unit_rows(np.concatenate(in_parallel(run, batches, "encoding names"))[np.argsort(order)])
