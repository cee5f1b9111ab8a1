"""The people who run the museum: their roles, and the one-time links that let them in."""

from enfilade.curators.invitations import first_run_path

__all__ = ["first_run_path"]
