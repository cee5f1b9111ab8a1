// A painting's page: rating, and stepping along the wall.

import { onArrows, rateByKeys } from "./keys.js";
import { rateInPlace } from "./rating.js";
import { keepReasonsFresh } from "./reasons.js";

rateInPlace();
keepReasonsFresh();
rateByKeys(() => document.querySelector("[data-rating]"));
onArrows((step) => document.querySelector(step > 0 ? ".along [rel=next]" : ".along [rel=prev]")?.click());
