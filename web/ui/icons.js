// Line icons on a 24-unit grid.
import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";

/** @type {Record<string, string>} */
const PATHS = {
  book: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  comment: "M4 5h16v11H10l-4 4v-4H4z",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  crown: "M5 18 3 7l5.5 4L12 4.5 15.5 11 21 7l-2 11z",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  erase: "M20 20H8l-5-5L14 4l7 7-9 9M8 10l7 7",
  first: "M6 6v12M18 6l-7 6 7 6",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  flip: "M8 20V5M4 8l4-4 4 4M16 4v15M12 16l4 4 4-4",
  games: "M3 5h6l2 3h10v11H3zM8 13.5h8",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  handshake: `${RING}M8 10h8M8 14h8`,
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  last: "M18 6v12M6 6l7 6-7 6",
  lines: "M4 6h16M4 12h13a3 3 0 0 1 0 6h-5M14 16l-2 2 2 2M4 18h4",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  next: "M9 6l7 6-7 6",
  picture: "M3 4h18v16H3zM3 17l6-6 5 5 3-3 4 4M16 8h.01",
  play: "M7 4.5v15L19 12z",
  plus: "M12 5v14M5 12h14",
  previous: "M15 6l-7 6 7 6",
  puzzle: "M4 8h4.5a2.8 2.8 0 1 1 4 0H17v4.5a2.8 2.8 0 1 1 0 4V21H4v-4.5a2.8 2.8 0 1 0 0-4z",
  refresh: "M20 13a8 8 0 1 1-2-6.5L20 9M20 4v5h-5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6M8 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  stop: "M6 6h12v12H6z",
  target: `${RING}M12 7.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M12 12h.01`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  up: "M12 20V5M6 11l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-7 15-7 16 0",
  users:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c1-6 13-6 14 0M16 5c4 1 4 6 0 7M19 16c2 1 3 2 3 4",
};

/** @param {string} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: PATHS[name] }));
}
