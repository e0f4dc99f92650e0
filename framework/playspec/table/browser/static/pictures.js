// Tiles with edges, and shapes of several spaces, as SVG. A space is 100 wide.

import { svg } from "./dom.js";
import { inkOn } from "./looks.js";

const UNIT = 100;
const PLAIN = "#d8d2c0";

const between = ([x, y], [toX, toY], share) => [x + (toX - x) * share, y + (toY - y) * share];
const inward = (point, share) => between(point, [0, 0], share);
const listed = (points) => points.map((point) => point.map((each) => (each * UNIT).toFixed(1))).join(" ");

// Names that begin alike, such as road2 and road3, mostly differ at the end.
const shortened = (letters) => (letters.length > 4 ? [...letters.slice(0, 2), letters.at(-1)] : letters);

// The two ends of each edge. `outline` runs clockwise about the centre.
function endsOf(outline, count) {
  const each = count / outline.length;
  return Array.from({ length: count }, (_, edge) => {
    const side = Math.floor(edge / each), from = outline[side], to = outline[(side + 1) % outline.length];
    return [0, 1].map((end) => between(from, to, ((edge % each) + end) / each));
  });
}

// Each edge is a wedge of its part's colour, with a line between those that are not joined.
export function tileFace(looks, outline, edges) {
  const ends = endsOf(outline, edges.length), middles = ends.map(([from, to]) => between(from, to, 0.5));
  const colourOf = (id) => looks.of(id).colour ?? PLAIN;
  // Edges of one part that lie apart are joined by a band. Those declared later lie on top.
  const bands = [...new Set(edges)].sort((a, b) => looks.rank(a) - looks.rank(b)).flatMap((id) => {
    const own = [...edges.keys()].filter((edge) => edges[edge] === id);
    const starts = own.filter((edge) => edges.at(edge - 1) !== id);
    return starts.slice(1).map((edge) => svg("path", {
      class: "band", stroke: colourOf(id), "stroke-width": 90 / edges.length,
      d: `M${listed([inward(middles[starts[0]], 0.3)])}Q0,0 ${listed([inward(middles[edge], 0.3)])}`,
    }));
  });
  return svg("g", { class: "tile" },
    edges.map((id, edge) => svg("polygon", { points: listed([[0, 0], ...ends[edge]]), fill: colourOf(id), stroke: colourOf(id) })),
    edges.map((id, edge) => edges.at(edge - 1) !== id && svg("polyline", { class: "seam", points: listed([[0, 0], ends[edge][0]]) })),
    bands,
    edges.map((id, edge) => {
      const [x, y] = inward(middles[edge], 0.24).map((each) => each * UNIT), letters = shortened([...looks.symbol(looks.of(id))]);
      const size = (edges.length > 6 ? 12 : 17) * (letters.length > 3 ? 0.52 : letters.length > 1 ? 0.65 : 1);
      return svg("text", { x, y, "font-size": size, fill: inkOn(colourOf(id)) }, letters.join(""));
    }),
    svg("polygon", { class: "rim", points: listed(outline) }));
}

// A shape's first space has a dot, since that is the one to click.
export function picture(looks, { centres, outline, edges }, colour) {
  const cells = centres.map(([x, y]) => outline.map(([right, down]) => [x + right, y + down]));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const all = cells.flat().map((point) => point[axis] * UNIT);
    return [Math.min(...all) - 4, Math.max(...all) + 4];
  });
  const style = { "--wide": (right - left) / UNIT, "--high": (bottom - top) / UNIT };
  return svg("svg", { class: `picture ${edges.length ? "of-tile" : ""}`, viewBox: `${left} ${top} ${right - left} ${bottom - top}`, style, "aria-hidden": "true" },
    edges.length ? tileFace(looks, outline, edges)
      : [cells.map((points) => svg("polygon", { class: "cell", points: listed(points), fill: colour ?? PLAIN })), svg("circle", { r: 20, fill: inkOn(colour ?? PLAIN) })]);
}
