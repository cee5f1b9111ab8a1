"""The image model on a machine that runs no jobs. It needs its own copy, to encode what visitors search for."""

import logging
import os
import time

from django.db import Error, connection

from recommender.pictures import embeddings, model_files

logger = logging.getLogger(__name__)

POLL_SECONDS = 5
RETRY_SECONDS = 3600


def prepare_for_search() -> None:
    """Not until a worker has studied a picture. One that shares this machine's files has then done all there is."""
    os.nice(10)
    while not (model_files.is_ready() or _has_vectors()):
        time.sleep(POLL_SECONDS)
    while True:
        try:
            model_files.prepare()
            return
        except model_files.ModelUnavailable as error:
            logger.warning("This machine searches by words alone, and tries again in an hour. %s", error)
            time.sleep(RETRY_SECONDS)


def _has_vectors() -> bool:
    try:
        return embeddings.present().exists()
    except Error:
        return False
    finally:
        connection.close()
