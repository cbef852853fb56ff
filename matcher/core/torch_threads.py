"""Limiting torch's threads, for it counts the host's cores and not a container's."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def torch_threads(most: int) -> Iterator[None]:
    """Keep torch to a number of threads, within a block or a decorated function.

    :param most: Give 1 for small batches, which gain nothing from more and then round alike everywhere.
    """
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(min(before, most))
    try:
        yield
    finally:
        torch.set_num_threads(before)
