"""Texts and pictures as vectors, from a converted folder. Each call uses one core, and threads may share an encoder."""

import math
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from recommender.engine.arrays import Floats
from recommender.engine.kernels import unit_rows
from recommender.engine.siglip.runtime import open_graph

TEXT_GRAPH, PICTURE_GRAPH, TOKEN_TABLE, TOKENIZER = "text.onnx", "picture.onnx", "tokens.f16", "tokenizer.model"
TOKEN_TYPE = np.dtype("<f2")
# Far more than 64 tokens can hold. The tokenizer's time grows with a text's length.
LONGEST_TEXT = 4000


class TextEncoder:
    def __init__(self, folder: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())
        self._table = folder / TOKEN_TABLE
        self._session = open_graph(folder / TEXT_GRAPH)
        _, self._length, self.width = self._session.get_inputs()[0].shape

    def tokens(self, text: str) -> list[int]:
        """As in training: lower case, cut to fit, ended and padded. The model reads the padding too."""
        tidy = " ".join(unicodedata.normalize("NFC", text[:LONGEST_TEXT]).lower().split())
        tokens = self._tokenizer.encode(tidy.encode(errors="ignore"))
        tokens = [*tokens[: self._length - 1], self._tokenizer.eos_id()]
        return tokens + [self._tokenizer.pad_id()] * (self._length - len(tokens))

    def knows(self, word: str, commonest: float) -> bool:
        """Whether it has a token of its own, among that many. Tokens are numbered from the commonest."""
        pieces = [f"\u2581{spelling}" for spelling in (word.lower(), word.capitalize())]
        return any(self._tokenizer.unk_id() < token < commonest for token in self._tokenizer.piece_to_id(pieces))

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit row for each."""
        rows = [self._session.run(None, {"input": self._look_up(self.tokens(text))})[0] for text in texts]
        return unit_rows(np.array(rows, np.float32).reshape(-1, self.width))

    def _look_up(self, tokens: list[int]) -> Floats:
        """Read and not mapped, since a map would come to hold all 390 MB of the table."""
        size = self.width * TOKEN_TYPE.itemsize
        with self._table.open("rb", buffering=0) as file:
            rows = b"".join(os.pread(file.fileno(), size, token * size) for token in tokens)
        return np.frombuffer(rows, TOKEN_TYPE).reshape(1, len(tokens), self.width).astype(np.float32)


class PictureEncoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_graph(folder / PICTURE_GRAPH)
        _, patches, values = self._session.get_inputs()[0].shape
        self._grid, self._patch = math.isqrt(patches), math.isqrt(values // 3)
        self.size = 2 * self._session.get_outputs()[0].shape[-1]

    def encode(self, image: Image.Image) -> Floats:
        """Two unit vectors end to end: the pooled output, to compare with texts, and the mean patch."""
        return self.encode_with_quarters(image)[0]

    def encode_with_quarters(self, image: Image.Image) -> tuple[Floats, Floats]:
        """That, and a unit row for each quarter of the picture, in which small things count for more.

        The whole picture is squeezed into a square, as in training.
        """
        grid, patch = self._grid, self._patch
        square = image.convert("RGB").resize((grid * patch,) * 2, Image.Resampling.BILINEAR)
        pixels = np.asarray(square, np.float32) / 127.5 - 1
        patches = pixels.reshape(grid, patch, grid, patch, 3).transpose(0, 2, 4, 1, 3).reshape(1, grid**2, -1)
        rows = unit_rows(self._session.run(None, {"input": patches})[0][0])
        return rows[[0, -1]].ravel(), rows[1:-1]
