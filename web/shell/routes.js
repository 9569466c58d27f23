// Which address shows which screen. The HTML files are entrances to the same shell.

/** @typedef {Record<string, string>} Params */

/** By screen: its entrance, and the parameters that tell it from that entrance's main screen. */
const ROUTES = /** @type {Record<string, [string, Params]>} */ ({
  play: ["index", {}],
  online: ["index", { mode: "room" }],
  practice: ["index", { mode: "practice" }],
  puzzles: ["index", { mode: "puzzles" }],
  analyse: ["analyse", {}],
  collection: ["analyse", { view: "collection" }],
  library: ["analyse", { view: "library" }],
  review: ["analyse", { view: "review" }],
  embed: ["embed", {}],
  learn: ["learn", {}],
  lesson: ["learn", { view: "lesson" }],
});

export const siteRoot = new URL(".", location.href).href;

/**
 * @param {string} name
 * @param {Record<string, string | number>} params
 */
export function href(name, params = {}) {
  const [entrance, fixed] = ROUTES[name];
  const pairs = Object.entries({ ...fixed, ...params }).map(([key, value]) => [key, `${value}`]);
  const hash = `${new URLSearchParams(pairs)}`.replace(/%3A|%2C/g, decodeURIComponent);
  return `${siteRoot}${entrance}.html${hash && "#"}${hash}`;
}

/**
 * @param {string} address
 * @returns {{name: string, params: Params} | undefined} undefined outside the shell
 */
export function routeOf(address) {
  const { origin, pathname, hash } = new URL(address);
  // Some hosts drop the extension.
  const page = (origin + pathname).replace(siteRoot, "").replace(/\.html$/, "") || "index";
  const params = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (params.rules) params.rules = params.rules.toLowerCase(); // The page gives them a capital.
  if (page === "index" && ["room", "random", "account"].includes(params.mode)) {
    return { name: "online", params };
  }
  const name = Object.keys(ROUTES).findLast((name) => {
    const [entrance, fixed] = ROUTES[name];
    return entrance === page && Object.keys(fixed).every((key) => params[key] === fixed[key]);
  });
  return name ? { name, params } : undefined;
}
