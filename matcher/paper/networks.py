"""The six networks. Each takes a batch of sequences of vectors from either side, and gives scores."""

from copy import deepcopy

import torch
from torch import Tensor, nn

HIDDEN = 200
ATTENTION = 50
MARGIN = 0.5


class Mlp(nn.Module):
    """Two tanh layers over a sequence's vectors, laid end to end.

    :param steps: The number of vectors in a sequence.
    :param width: The length of each vector.
    """

    features = HIDDEN

    def __init__(self, steps: int, width: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(steps * width, HIDDEN), nn.Linear(HIDDEN, HIDDEN)
        for layer in (self.first, self.second):  # So that a tower starts out keeping distances.
            nn.init.orthogonal_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(self, sequences: Tensor) -> Tensor:
        """Give each sequence's features.

        :param sequences: Batch by steps by width.
        """
        return torch.tanh(self.second(torch.tanh(self.first(sequences.flatten(1)))))


class BiRnn(nn.Module):
    """The states of a bidirectional GRU, averaged evenly or by attention.

    :param width: The length of each vector.
    :param attention: Whether the weights of the average are learned.
    """

    features = 2 * HIDDEN

    def __init__(self, width: int, *, attention: bool) -> None:
        super().__init__()
        self.gru = nn.GRU(width, HIDDEN, batch_first=True, bidirectional=True)
        self.attention = None
        if attention:
            layers = nn.Linear(self.features, ATTENTION), nn.Tanh(), nn.Linear(ATTENTION, 1, bias=False)
            self.attention = nn.Sequential(*layers, nn.Softmax(dim=1))

    def forward(self, sequences: Tensor) -> Tensor:
        """Give each sequence's features.

        :param sequences: Batch by steps by width.
        """
        states: Tensor = self.gru(sequences)[0]
        pooled: Tensor = (states * self.attention(states)).sum(1) if self.attention else states.mean(1)
        return pooled


class Siamese(nn.Module):
    """Two towers that map two embedding spaces into one.

    :param source: The tower for the source's classes.
    :param target: The tower for the target's.
    """

    learning_rate = 0.0001  # At Adam's usual rate, the towers learn a few hundred seeds by heart.

    def __init__(self, source: Mlp | BiRnn, target: Mlp | BiRnn) -> None:
        super().__init__()
        self.source, self.target = source, target

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """Score each pair from 0 to 1, by how near the towers bring its classes.

        :param source: The source classes' sequences: batch by steps by width.
        :param target: The target classes', likewise.
        """
        return 1 - normalised_distance(self.source(source), self.target(target))

    def loss(self, source: Tensor, target: Tensor, positive: Tensor) -> Tensor:
        """Give the batch's contrastive loss.

        :param source: The source classes' sequences: batch by steps by width.
        :param target: The target classes', likewise.
        :param positive: Which of the pairs are mappings.
        """
        return contrastive_loss(1 - self(source, target), positive)


class Plain(nn.Module):
    """A classifier of the two inputs, one after the other.

    :param body: It turns the joined sequences into features.
    """

    learning_rate = 0.001

    def __init__(self, body: Mlp | BiRnn) -> None:
        super().__init__()
        self.body, self.head = body, nn.Linear(body.features, 1)

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """Give each pair's probability.

        :param source: The source classes' sequences: batch by steps by width.
        :param target: The target classes', likewise.
        """
        return self._logits(source, target).sigmoid()

    def loss(self, source: Tensor, target: Tensor, positive: Tensor) -> Tensor:
        """Give the batch's cross-entropy.

        :param source: The source classes' sequences: batch by steps by width.
        :param target: The target classes', likewise.
        :param positive: Which of the pairs are mappings.
        """
        return nn.functional.binary_cross_entropy_with_logits(self._logits(source, target), positive.float())

    def _logits(self, source: Tensor, target: Tensor) -> Tensor:
        logits: Tensor = self.head(self.body(torch.cat([source, target], dim=1)))
        return logits.squeeze(1)


Network = Siamese | Plain


def normalised_distance(first: Tensor, second: Tensor) -> Tensor:
    """Give ‖a - b‖ / (‖a‖ + ‖b‖) for each row, which lies from 0 to 1.

    :param first: One vector a to a row.
    :param second: As many vectors b.
    """
    length = torch.linalg.vector_norm
    distance: Tensor = length(first - second, dim=1) / (length(first, dim=1) + length(second, dim=1) + 1e-9)
    return distance


def contrastive_loss(distance: Tensor, positive: Tensor) -> Tensor:
    """Give half the sum of the mappings' distances and of the others' shortfalls from `MARGIN`.

    :param distance: Of each pair.
    :param positive: Which of the pairs are mappings.
    """
    return torch.where(positive, distance, torch.relu(MARGIN - distance)).sum() / 2


def build_network(name: str, steps: tuple[int, ...], width: int, seed: int) -> Network:
    """Make an untrained network.

    :param name: One of `NETWORKS`.
    :param steps: How many vectors it gets from each side.
    :param width: The length of each vector.
    :param seed: Fixes every random choice.
    """

    def body(length: int) -> Mlp | BiRnn:
        return Mlp(length, width) if name.endswith("mlp") else BiRnn(width, attention="attention" in name)

    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        if not name.startswith("siamese"):
            return Plain(body(sum(steps)))
        source = body(steps[0])
        # Towers that start alike keep what pretrained vectors already agree on.
        alike = steps[0] == steps[1] or isinstance(source, BiRnn)
        return Siamese(source, deepcopy(source) if alike else body(steps[1]))
