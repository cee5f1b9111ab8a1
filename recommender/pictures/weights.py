"""Finding DINOv2's weights, which live outside the museum and its backups."""

from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from museum.jobs import JobError

REPOSITORY = "facebook/dinov2-small"
FILE = "model.safetensors"


class WeightsMissing(JobError):
    pass


def find_weights() -> Path:
    """The weights file, fetched into the Hugging Face cache on first use."""
    if not settings.EMBEDDINGS:
        raise WeightsMissing(_("Embeddings are switched off by ENFILADE_EMBEDDINGS."))
    if settings.WEIGHTS_FOLDER:
        path = Path(settings.WEIGHTS_FOLDER) / FILE
        if not path.is_file():
            raise WeightsMissing(_("ENFILADE_WEIGHTS names a folder without %(file)s.") % {"file": FILE})
        return path

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(REPOSITORY, FILE), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, FILE))
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise WeightsMissing(
            _(
                "The image model %(name)s could not be fetched from Hugging Face (%(cause)s). Predictions go on "
                "with colour, texture and the catalogue. Allow the download, or put its %(file)s in a folder "
                "and name that in ENFILADE_WEIGHTS."
            )
            % {"name": REPOSITORY, "cause": type(error).__name__, "file": FILE}
        ) from error
