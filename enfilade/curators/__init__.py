"""The people who run the museum: their group, and the one-time links that let them in."""

from enfilade.curators import leaving  # noqa: F401 (connects its receivers)
from enfilade.curators.links import first_run_path

__all__ = ["first_run_path"]
