"""From the published weights and tokenizer to the folder that `encoders` runs."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from recommender.engine.siglip.encoders import PICTURE_GRAPH, TEXT_GRAPH, TOKEN_TABLE, TOKEN_TYPE, TOKENIZER
from recommender.engine.siglip.graph import Graph
from recommender.engine.siglip.runtime import open_graph, pack_graph
from recommender.engine.siglip.towers import PictureTower, TextTower, Tower, Weights

TOKENS_AT_ONCE = 8000
_TOKENS = "text_model.embeddings.token_embedding.weight"


def convert(weights_file: Path, tokenizer_file: Path, folder: Path, progress: Callable[[int, int], None]) -> None:
    weights = Weights(weights_file)
    progress(0, 3)
    _write_tower(TextTower, weights, folder / TEXT_GRAPH)
    progress(1, 3)
    _write_tower(PictureTower, weights, folder / PICTURE_GRAPH)
    progress(2, 3)
    _write_token_table(weights, folder / TOKEN_TABLE)
    shutil.copyfile(tokenizer_file, folder / TOKENIZER)


def _write_tower(kind: type[Tower], weights: Weights, path: Path) -> None:
    with TemporaryDirectory(dir=path.parent) as scratch:
        unpacked = Path(scratch) / path.name
        with unpacked.with_suffix(".weights").open("wb") as file:
            tower = kind(Graph(file), weights)
            result = tower.build("input")
            tower.graph.save(unpacked, {"input": tower.input_shape}, {result: (1, tower.output_rows, tower.width)})
        pack_graph(unpacked, path)
    open_graph(path)  # Raises if a write was cut short.


def _write_token_table(weights: Weights, path: Path) -> None:
    count = weights.shapes[_TOKENS][0]
    with path.open("wb") as file:
        for start in range(0, count, TOKENS_AT_ONCE):
            rows = weights.read(_TOKENS, slice(start, min(start + TOKENS_AT_ONCE, count)))
            file.write(rows.astype(TOKEN_TYPE).tobytes())
