"""DINOv2-small (Oquab and others, 2023) as a NumPy forward pass over its safetensors file."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image
from safetensors.numpy import load_file
from scipy.special import softmax

from recommender.engine.arrays import Floats

# The network's shape. A picture is a GRID by GRID square of patches, each PATCH pixels wide.
WIDTH, HEADS, LAYERS, PATCH, GRID = 384, 6, 12, 14, 16
EMBEDDING_SIZE = 2 * WIDTH
# ImageNet's, for each channel.
_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


def network_input(image: Image.Image) -> Floats:
    """The whole picture squeezed into the network's square: a crop would cut the composition."""
    square = image.convert("RGB").resize((GRID * PATCH,) * 2, Image.Resampling.BICUBIC)
    return (np.asarray(square, np.float32) / 255 - _MEAN) / _DEVIATION


class Embedder:
    """Describes a picture by the network's class token followed by its mean patch token."""

    def __init__(self, weights_path: Path | str) -> None:
        self.weights: dict[str, Floats] = load_file(weights_path)
        self.positions = _resample_positions(self.weights["embeddings.position_embeddings"][0])

    def embed(self, images: Iterable[Image.Image]) -> Floats:
        rows = [self._forward(network_input(image)) for image in images]
        return np.array(rows, np.float32).reshape(-1, EMBEDDING_SIZE)

    def _forward(self, pixels: Floats) -> Floats:
        patches = pixels.reshape(GRID, PATCH, GRID, PATCH, 3).transpose(0, 2, 4, 1, 3)
        tokens = self._linear("embeddings.patch_embeddings.projection", patches.reshape(GRID**2, -1))
        tokens = np.vstack([self.weights["embeddings.cls_token"][0], tokens]) + self.positions
        for number in range(LAYERS):
            layer = f"encoder.layer.{number}"
            mixed = self._attend(f"{layer}.attention", self._norm(f"{layer}.norm1", tokens))
            tokens += mixed * self.weights[f"{layer}.layer_scale1.lambda1"]
            hidden = self._linear(f"{layer}.mlp.fc1", self._norm(f"{layer}.norm2", tokens))
            mixed = self._linear(f"{layer}.mlp.fc2", _gelu(hidden))
            tokens += mixed * self.weights[f"{layer}.layer_scale2.lambda1"]
        tokens = self._norm("layernorm", tokens)
        return np.concatenate([tokens[0], tokens[1:].mean(axis=0)])

    def _attend(self, name: str, tokens: Floats) -> Floats:
        query, key, value = (
            self._linear(f"{name}.attention.{part}", tokens).reshape(len(tokens), HEADS, -1).transpose(1, 0, 2)
            for part in ("query", "key", "value")
        )
        scores = (query * (WIDTH / HEADS) ** -0.5) @ key.transpose(0, 2, 1)
        mixed = softmax(scores, axis=2) @ value
        return self._linear(f"{name}.output.dense", mixed.transpose(1, 0, 2).reshape(-1, WIDTH))

    def _linear(self, name: str, tokens: Floats) -> Floats:
        weight = self.weights[f"{name}.weight"]
        return tokens @ weight.reshape(len(weight), -1).T + self.weights[f"{name}.bias"]

    def _norm(self, name: str, tokens: Floats) -> Floats:
        centred = tokens - tokens.mean(axis=1, keepdims=True)
        centred /= np.sqrt((centred**2).mean(axis=1, keepdims=True) + 1e-6)
        return np.asarray(centred * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"])


def _gelu(values: Floats) -> Floats:
    """The tanh form, within 0.0005 of the exact one and several times faster than SciPy's erf."""
    return np.asarray(0.5 * values * (1 + np.tanh(values * (0.7978846 + 0.0356774 * values**2))))


def _resample_positions(positions: Floats) -> Floats:
    """Shrink the trained grid of position vectors to ours, by PyTorch's bicubic rule."""
    side = round((len(positions) - 1) ** 0.5)
    centres = (np.arange(GRID) + 0.5) * side / GRID - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    gap = abs(taps - centres[:, None])
    cubic = np.where(gap <= 1, (1.25 * gap - 2.25) * gap**2 + 1, -0.75 * (gap - 1) * (gap - 2) ** 2)
    shrink = np.zeros((GRID, side), np.float32)
    np.add.at(shrink, (np.c_[:GRID], taps.clip(0, side - 1)), cubic)
    grid = positions[1:].reshape(side, side, WIDTH)
    grid = np.einsum("ay,bx,yxw->abw", shrink, shrink, grid, optimize=True)
    return np.vstack([positions[:1], grid.reshape(-1, WIDTH)])
