// Makes artifacts, components and charts work, including those that arrive later.

import "./artifacts.js";
import "./focus.js";
import "./forms.js";
import "./tables.js";
import "./tabs.js";
import "./tooltips.js";
