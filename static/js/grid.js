// Search results and my gallery.

import { rateInPlace } from "./rating.js";

rateInPlace();
