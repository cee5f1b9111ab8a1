"""The people who run the museum: their group, and the one-time links that let them in."""

from enfilade.curators import account_changes  # noqa: F401 (connects its receivers)
from enfilade.curators.invitations import first_run_path

__all__ = ["first_run_path"]
