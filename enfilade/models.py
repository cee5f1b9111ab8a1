from enfilade.curators.models import Invitation
from enfilade.dashboard.models import Report

__all__ = ["Invitation", "Report"]
