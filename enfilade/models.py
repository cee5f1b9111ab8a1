from enfilade.curators.models import Invitation

__all__ = ["Invitation"]
