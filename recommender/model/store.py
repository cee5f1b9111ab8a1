"""The published model: a versioned file of plain arrays. It is only a cache, and a job can always rebuild it."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DatabaseError
from numpy.typing import NDArray

from museum.jobs import enqueue
from recommender.engine import predictors
from recommender.engine.taste import Predictor
from recommender.model.snapshot import positions_by_id
from recommender.models import TasteModel

logger = logging.getLogger(__name__)

FOLDER = "models"
FORMAT = 4
_NO_IDS = np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Model:
    version: str
    predictor_name: str
    # None until the first model is published, and while its file is unreadable.
    predictor: Predictor | None
    painting_ids: NDArray[np.int64]
    visitor_ids: NDArray[np.int64]
    # Painting ids in the order that the paper's selector asks for them.
    sequence: NDArray[np.int64]
    palettes: NDArray[np.uint8]
    # For each painting, as `find_sights` gives them.
    sights: NDArray[np.int64]
    # The id of the painting that the lobby shows to newcomers.
    cover: int | None = None

    @cached_property
    def position_by_id(self) -> NDArray[np.int32]:
        return positions_by_id(self.painting_ids)

    def positions(self, paintings: NDArray[np.int64]) -> NDArray[np.int32]:
        """Where each painting is in the model's arrays; -1 for one that is newer than the model."""
        return self.position_by_id.take(paintings, mode="clip")

    def row_of(self, visitor: int | None) -> int | None:
        row = int(np.searchsorted(self.visitor_ids, visitor or 0))
        return row if row < len(self.visitor_ids) and self.visitor_ids[row] == visitor else None

    def similar(self, painting: int, count: int) -> list[int]:
        position = int(self.positions(np.array([painting]))[0])
        if self.predictor is None or position < 0:
            return []
        return [int(pk) for pk in self.painting_ids[self.predictor.similar(position, count)]]


def path_of(version: str) -> str:
    return f"{FOLDER}/{version}.npz"


def write_model(model: Model) -> None:
    assert model.predictor is not None
    arrays: dict[str, Any] = {f"predictor.{name}": array for name, array in model.predictor.arrays().items()}
    with TemporaryFile() as file:
        np.savez(
            file,
            format=FORMAT,
            name=model.predictor_name,
            painting_ids=model.painting_ids,
            visitor_ids=model.visitor_ids,
            sequence=model.sequence,
            palettes=model.palettes,
            sights=model.sights,
            **arrays,
        )
        default_storage.save(path_of(model.version), File(file))


def read_model(version: str) -> Model:
    """The model in that file, or one that knows nothing if the file cannot be used."""
    try:
        if version:
            return _parse(version)
    except Exception as error:  # Each storage and each kind of damage raises its own.
        logger.warning("Model %s cannot be read and will be rebuilt: %s", version, error)
        with suppress(DatabaseError):
            enqueue("refit")
    return Model(version, "", None, _NO_IDS, _NO_IDS, _NO_IDS, np.zeros((0, 0), np.uint8), _NO_IDS)


def _parse(version: str) -> Model:
    with default_storage.open(path_of(version)) as file, np.load(file, allow_pickle=False) as stored:
        if stored["format"] != FORMAT:
            raise ValueError(f"it has format {stored['format']}")
        name = str(stored["name"])
        arrays = {key.removeprefix("predictor."): stored[key] for key in stored if key.startswith("predictor.")}
        return Model(
            version,
            name,
            predictors.load(name, arrays),
            stored["painting_ids"],
            stored["visitor_ids"],
            stored["sequence"],
            stored["palettes"],
            stored["sights"],
        )


def load_model(version: str) -> Model:
    """With what its row adds. Raises LookupError for a model that has been retired."""
    row = TasteModel.objects.filter(version=version).first()
    if version and not row:
        raise LookupError(version)
    return replace(read_model(version), cover=row.cover if row else None)


def newest_model() -> TasteModel | None:
    return TasteModel.objects.order_by("pk").last()
