/** The HTML that GitHub allows, and `aside`, which Notion writes its callouts in. Any other tag is text. */
export const allowedTags = new Set(
  `a abbr aside b bdo blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5
  h6 hr i img ins kbd li mark ol p picture pre q rp rt ruby s samp section small source span strike strong sub summary
  sup table tbody td tfoot th thead time tr tt ul var wbr`.split(/\s+/),
);

export const voidTags = new Set(["br", "hr", "img", "source", "wbr"]);

/** HTML ends these by itself. */
export const selfEndingTags = new Set(["dd", "dt", "li", "p", "rp", "rt", "tbody", "td", "tfoot", "th", "thead", "tr"]);
