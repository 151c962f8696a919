import { svg } from "./dom.js";

/** Strokes on a 24 × 24 grid. */
const STROKES = {
  ahead: "M5 5l7 7-7 7M12 5l7 7-7 7",
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-2-6-2-9-1v13c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v13",
  close: "M6 6l12 12M18 6L6 18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6",
  first: "M17 5l-7 7 7 7M6 5v14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  forward: "M9 5l7 7-7 7",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  last: "M7 5l7 7-7 7M18 5v14",
  link: "M10 14l4-4M11 7l2-2a4 4 0 016 6l-2 2M13 17l-2 2a4 4 0 01-6-6l2-2",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  more: "M5 11v2M12 11v2M19 11v2",
  pause: "M8 5v14M16 5v14",
  pin: "M12 21c-4-5-6-8-6-11a6 6 0 0112 0c0 3-2 6-6 11zM12 9v2",
  play: "M7 4l13 8-13 8z",
  plus: "M5 12h14M12 5v14",
  replay: "M4 12a8 8 0 103-6L4 9M4 4v5h5M12 8v4l3 2",
  rewind: "M19 5l-7 7 7 7M12 5l-7 7 7 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: STROKES[name] }),
  );
}
