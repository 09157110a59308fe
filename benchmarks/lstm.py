"""The LSTM peer: python benchmarks/lstm.py WORDS [HELD_OUT]

Each file has a word on a line, with spaces between its segments. This needs PyTorch and nothing of
maxent. It trains on nine tenths of WORDS until the other tenth stops improving, on one thread, and
prints the bits for each segment of HELD_OUT, with the word's end counted as one.
"""

import copy
import itertools
import math
import random
import sys
import time
from pathlib import Path

import torch
from torch import nn

UNITS, EMBEDDING, DROPOUT, BATCH, PATIENCE = 128, 32, 0.3, 64, 5
EDGE, PADDING = 0, -100


class Model(nn.Module):
    def __init__(self, symbols: int) -> None:
        super().__init__()
        self.embed, self.drop = nn.Embedding(symbols, EMBEDDING), nn.Dropout(DROPOUT)
        self.lstm, self.out = nn.LSTM(EMBEDDING, UNITS, batch_first=True), nn.Linear(UNITS, symbols)

    def forward(self, words: list[torch.Tensor]) -> torch.Tensor:
        """Give the mean nats for each segment and end."""
        padded = nn.utils.rnn.pad_sequence(words, batch_first=True, padding_value=PADDING)
        states = self.lstm(self.drop(self.embed(padded[:, :-1].clamp(min=EDGE))))[0]
        logits = self.out(self.drop(states)).flatten(0, 1)
        return nn.functional.cross_entropy(logits, padded[:, 1:].flatten(), ignore_index=PADDING)

    def bits(self, words: list[torch.Tensor]) -> float:
        with torch.no_grad():
            return self.eval()(words).item() / math.log(2)


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng, numbers = random.Random(0), {"": EDGE}

    def read(path: str) -> list[torch.Tensor]:
        lines = Path(path).read_text(encoding="utf-8").splitlines()
        words = (["", *line.split(), ""] for line in lines if line.strip())
        return [torch.tensor([numbers.setdefault(s, len(numbers)) for s in one]) for one in words]

    words, *held_out = map(read, sys.argv[1:3])
    rng.shuffle(words)
    watched, trained = words[: len(words) // 10], words[len(words) // 10 :]
    model = Model(len(numbers))
    optimiser = torch.optim.Adam(model.parameters(), lr=3e-3)
    best, least, best_epoch = model, math.inf, 0
    for epoch in itertools.count(1):
        rng.shuffle(trained)
        for first in range(0, len(trained), BATCH):
            optimiser.zero_grad()
            model.train()(trained[first : first + BATCH]).backward()
            optimiser.step()
        if (bits := model.bits(watched)) < least:
            best, least, best_epoch = copy.deepcopy(model), bits, epoch
        print(f"epoch {epoch}: {bits:.3f} bits, {time.process_time():.0f} s", flush=True)
        if epoch - best_epoch >= PATIENCE:
            break
    for test in held_out:
        print(f"held out: {best.bits(test):.3f} bits")


if __name__ == "__main__":
    main()
