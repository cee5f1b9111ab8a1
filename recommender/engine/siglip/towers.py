"""The two transformers, as graphs. Their sizes are read from the weights."""

import math
from pathlib import Path

import numpy as np
from safetensors import safe_open

from recommender.engine.arrays import Floats
from recommender.engine.siglip.graph import Graph, Value

HEAD_WIDTH = 64


class Weights:
    """A safetensors file. It is mapped anew for each tensor, or all 1.5 GB would end up in the process's memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with safe_open(path, "numpy") as file:
            self.shapes = {name: tuple(file.get_slice(name).get_shape()) for name in file.keys()}  # noqa: SIM118

    def read(self, name: str, rows: slice = slice(None)) -> Floats:
        with safe_open(self._path, "numpy") as file:
            return np.asarray(file.get_slice(name)[rows], np.float32)


class Tower:
    """The layers that the two have in common. Values have the shape (1, tokens, width)."""

    prefix: str
    output_rows: int

    def __init__(self, graph: Graph, weights: Weights) -> None:
        self.graph, self._weights = graph, weights
        self.positions = self.read("embeddings.position_embedding.weight")
        self.length, self.width = self.positions.shape

    @property
    def input_shape(self) -> tuple[int, int, int]:
        return 1, self.length, self.width

    def build(self, given: Value) -> Value:
        raise NotImplementedError

    def read(self, name: str) -> Floats:
        return self._weights.read(f"{self.prefix}.{name}")

    def layer(self, name: str) -> tuple[Floats, Floats]:
        return self.read(f"{name}.weight"), self.read(f"{name}.bias")

    def encode(self, tokens: Value) -> Value:
        tokens = self.graph.apply("Add", tokens, self.positions)
        number = 0
        while f"{self.prefix}.encoder.layers.{number}.mlp.fc1.weight" in self._weights.shapes:
            name = f"encoder.layers.{number}"
            attended = self._attend_to_self(f"{name}.self_attn", self.norm(f"{name}.layer_norm1", tokens))
            tokens = self.graph.apply("Add", tokens, attended)
            tokens = self.add_perceptron(f"{name}.mlp", f"{name}.layer_norm2", tokens)
            number += 1
        return tokens

    def norm(self, name: str, tokens: Value) -> Value:
        return self.graph.apply("LayerNormalization", tokens, *self.layer(name), epsilon=1e-6)

    def add_perceptron(self, name: str, norm: str, tokens: Value) -> Value:
        hidden = self.graph.linear(self.norm(norm, tokens), *self.layer(f"{name}.fc1"))
        change = self.graph.linear(self.graph.apply("FastGelu", hidden), *self.layer(f"{name}.fc2"))
        return self.graph.apply("Add", tokens, change)

    def attend(self, query: Value, key: Value, value: Value) -> Value:
        return self.graph.apply("MultiHeadAttention", query, key, value, num_heads=self.width // HEAD_WIDTH)

    def _attend_to_self(self, name: str, tokens: Value) -> Value:
        mixed = self.attend(*(self.graph.linear(tokens, *self.layer(f"{name}.{part}_proj")) for part in "qkv"))
        return self.graph.linear(mixed, *self.layer(f"{name}.out_proj"))


class TextTower(Tower):
    """From the tokens' rows of the table to the text's vector, which is made from the last token."""

    prefix, output_rows = "text_model", 1

    def build(self, given: Value) -> Value:
        last = self.graph.apply("Gather", self.encode(given), np.array([self.length - 1]), axis=1)
        return self.graph.linear(self.norm("final_layer_norm", last), *self.layer("head"))


class PictureTower(Tower):
    """From a picture's patches to six rows. The pooled output and its like for each quarter lie among the texts.

    The last is the mean patch.
    """

    prefix, output_rows = "vision_model", 6

    @property
    def input_shape(self) -> tuple[int, int, int]:
        return 1, self.length, self.read("embeddings.patch_embedding.weight")[0].size

    def build(self, given: Value) -> Value:
        weight, bias = self.layer("embeddings.patch_embedding")
        patches = self.graph.apply("MatMul", given, weight.reshape(self.width, -1).T)
        tokens = self.norm("post_layernorm", self.encode(self.graph.apply("Add", patches, bias)))
        return self.graph.apply("Concat", self._pool(tokens), self.graph.apply("ReduceMean", tokens, axes=[1]), axis=1)

    def _pool(self, tokens: Value) -> Value:
        """One learnt query attends to every patch, and then to those of each quarter alone."""
        weights, biases = (np.split(self.read(f"head.attention.in_proj_{part}"), 3) for part in ("weight", "bias"))
        query = self.read("head.probe") @ weights[0].T + biases[0]
        key, value = (self.graph.linear(tokens, weights[part], biases[part]) for part in (1, 2))
        whole = self.attend(self.graph.apply("Identity", query), key, value)
        quarters = self.attend(self.graph.apply("Identity", query.repeat(4, 0)), *map(self._quartered, (key, value)))
        quarters = self.graph.apply("Reshape", quarters, np.array([1, 4, self.width]))
        mixed = self.graph.apply("Concat", whole, quarters, axis=1)
        pooled = self.graph.linear(mixed, *self.layer("head.attention.out_proj"))
        return self.add_perceptron("head.mlp", "head.layernorm", pooled)

    def _quartered(self, tokens: Value) -> Value:
        """As a batch of four."""
        half = math.isqrt(self.length) // 2
        order = np.arange(self.length).reshape(2, half, 2, half).swapaxes(1, 2).ravel()
        sorted_tokens = self.graph.apply("Gather", tokens, order, axis=1)
        return self.graph.apply("Reshape", sorted_tokens, np.array([4, -1, self.width]))
