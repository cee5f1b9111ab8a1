"""The floor plan that frames show. Images that other sites may not show do not hang in it."""

from dataclasses import replace

import numpy as np

from corridors import cache
from corridors.kinds import Corridor
from corridors.plan import FloorPlan


class FramedPlan(FloorPlan):
    def _arrange(self, corridors: list[Corridor]) -> None:
        super()._arrange([replace(each, paintings=self.for_other_sites(each.paintings)) for each in corridors])
        # A wish still finds them, since it will be carried into the museum.
        self.published = np.sort(corridors[0].published)


@cache.cached(cache.framed_plans)
def framed_plan(plan: FloorPlan) -> FloorPlan:
    return plan if len(plan.for_other_sites(plan.hung)) == len(plan.hung) else FramedPlan()
