// Grids, hexes, tracks, rings and graphs, with their sides and corners, as SVG.

import { svg } from "./dom.js";
import { counted, inkOn, isFaded, lengthOf, tint } from "./looks.js";
import { tileFace } from "./pictures.js";

const UNIT = 100; // a space's width
const MARGIN = 9;
const LETTER = 0.6; // the width of a letter, as a share of its height
const MOST_APART = 8; // more pieces than this on a space are stacked by kind

const scaled = (points, towards = { x: 0, y: 0 }, share = 1) =>
  points.map(([x, y]) => [towards.x + (x - towards.x) * share, towards.y + (y - towards.y) * share].map((each) => each * UNIT)).join(" ");

function text(words, y, size, width, attributes = {}) {
  return svg("text", { y, "font-size": Math.min(size, width / (LETTER * lengthOf(words))).toFixed(1), ...attributes }, words);
}

// A mark is one thing on a space: 1 high and `width` wide, drawn about its centre.
function mark(symbol, colour, shape, { art, ...attributes } = {}) {
  const width = Math.max(1, LETTER * 0.66 * lengthOf(symbol) + 0.25);
  const body = { class: "body", x: -10 * width, y: -10, width: 20 * width, height: 20, rx: shape === "piece" ? 10 : 3, fill: colour ?? "#fffdf7" };
  const outline = shape === "pawn" ? svg("path", { class: "body", d: `M${-10 * width} -10H${10 * width}V3Q${9 * width} 9 0 12Q${-9 * width} 9 ${-10 * width} 3Z`, fill: body.fill }) : svg("rect", body);
  const glow = attributes["data-lit"] && svg("rect", { class: "glow", x: body.x - 4, y: -14, width: body.width + 8, height: 29, rx: 9 });
  return { width, shape, drawn: svg("g", { ...attributes, class: `mark ${shape}` }, glow, outline, svg("text", { "font-size": 12.5, fill: inkOn(colour) }, symbol),
    art && svg("image", { href: art, x: -10, y: -10, width: 20, height: 20 })) };
}

function tallyMarks(looks, entry) {
  return Object.entries(entry.value).filter(([, each]) => each).map(([id, each]) => {
    const look = looks.of(id), amount = each === true || each === 1 ? "" : each;
    return mark(`${entry.icon}${looks.symbol(look)}${amount}`, look.colour ?? entry.colour, "pawn");
  });
}

function marksOf(drawing, space) {
  const { looks } = drawing, marks = [];
  // A piece that cannot be picked lets the click through to its space.
  const target = (pick, look) => (drawing.picker?.allows(pick) ? drawing.target(pick, looks.about(look)) : {});
  for (const entry of space.entries.filter((each) => !["ground", "faded"].includes(each.display))) {
    const sign = entry.icon || entry.label;
    if (entry.display === "count") marks.push(mark(`${sign} ${entry.pieces.length}`, entry.colour, "note"));
    else if (entry.form === "tally" && entry.value) marks.push(...tallyMarks(looks, entry));
    else if (!entry.pieces.length) marks.push(mark(entry.form === "flag" && !entry.is_concealed ? sign : `${sign}${entry.icon ? "" : " "}${looks.value(entry)}`, entry.colour, "note"));
    else {
      const stacks = entry.display === "top" ? [[entry.pieces[0], entry.pieces.length]]
        : entry.pieces.length > MOST_APART ? counted(entry.pieces) : entry.pieces.map((id) => [id, 1]);
      for (const [id, count] of stacks) {
        const look = looks.of(id), isPlace = ["slot", "zone", "pile"].includes(entry.form);
        const symbol = entry.display !== "icons" ? look.label : (isPlace ? "" : entry.icon) + looks.symbol(look);
        const art = entry.display === "icons" && count === 1 && looks.art(look);
        if (entry.display !== "icons" && look.has_art) marks.push(mark("", look.colour, "note", { art: looks.art(look) }));
        const shape = isPlace || (!entry.icon && space.entries.length === 1) ? (look.kind === "Player" && drawing.hasTokens ? "pawn" : "piece") : "note";
        const isPile = entry.display === "top"; // whose other pieces are not like this one
        marks.push(mark(art ? [...symbol][0] : symbol + (count > 1 && !isPile ? `×${count}` : ""), look.colour ?? entry.colour, shape, { art, ...target({ item: id, entry: entry.id }, look), "data-piece": JSON.stringify([id, entry.id, count]) }));
        if (look.has_namesake && look.caption && entry.display !== "icons") marks.push(mark(look.caption, look.colour, "piece"));
        if (isPile && count > 1) marks.push(mark(`covers ${count - 1}`, null, "note"));
      }
    }
  }
  for (const { item, icon, label, colour } of space.markers) {
    const look = looks.of(item), home = drawing.spaces.has(item) ? { space: item } : { item };
    marks.push(mark(icon || (look ? looks.symbol(look) : label), colour, "pawn", { art: look && !drawing.spaces.has(item) && looks.art(look), ...(look && target(home, look)), "data-piece": JSON.stringify([`${label}:${item}`, space.id, 1]) }));
  }
  return marks;
}

// Lays marks out in centred rows, as large as will fit.
function packed(marks, width, height, middle, largest) {
  for (let size = largest; ; size *= 0.93) {
    const rows = [], pitch = size * 1.08;
    for (const each of marks) {
      if (!rows.length || (rows.at(-1).width + each.width) * pitch > width) rows.push({ width: 0, marks: [] });
      rows.at(-1).marks.push(each);
      rows.at(-1).width += each.width;
    }
    if (size > 5 && (rows.length * pitch > height || rows.some((row) => row.width * pitch > width))) continue;
    return rows.flatMap((row, number) => {
      let left = -row.width / 2;
      return row.marks.map((each) => {
        const x = (left + each.width / 2) * pitch, y = middle + (number - (rows.length - 1) / 2) * pitch;
        left += each.width;
        each.drawn.setAttribute("transform", `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${(size / 20).toFixed(2)})`);
        return each.drawn;
      });
    });
  }
}

function groundOf(drawing, space) {
  const ground = space.entries.find((entry) => entry.display === "ground" && entry.pieces.length);
  return ground && drawing.looks.of(ground.pieces[0]);
}

function ownerOf(drawing, space) {
  const isOwn = (id) => [space.name, drawing.looks.of(space.id).kind].includes(id.split(".")[0]); // and not of an item drawn here
  const entry = space.entries.find(({ id, form, pieces }) => form === "item" && isOwn(id) && drawing.looks.of(pieces[0])?.kind === "Player");
  return entry && drawing.looks.of(entry.pieces[0]);
}

function targetOf(drawing, space) {
  const lines = [drawing.looks.about(drawing.looks.of(space.id)), ...space.entries.map((entry) => drawing.looks.told(entry)),
    ...space.markers.map((marker) => marker.label), groundOf(drawing, space)?.text];
  return { ...drawing.target({ space: space.id }, lines.filter(Boolean).join("\n")), "data-changed": drawing.changed.has(space.id), "data-faded": isFaded(space) };
}

const at = (space) => `translate(${space.x * UNIT} ${space.y * UNIT})`;

// It fills the space, and is cut to its outline.
function artOn({ points }, href) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis] * UNIT));
  const [x, y] = [Math.min(...xs), Math.min(...ys)], [width, height] = [Math.max(...xs) - x, Math.max(...ys) - y];
  const outline = xs.map((each, at) => `${(100 * (each - x)) / width}% ${(100 * (ys[at] - y)) / height}%`);
  return svg("image", { class: "art", href, x, y, width, height, preserveAspectRatio: "xMidYMid slice", style: { "clip-path": `polygon(${outline}) fill-box` } });
}

function drawTile(drawing, space) {
  const outline = space.points.map(([x, y]) => [x - space.x, y - space.y]);
  // What else is printed on the tile lies in its middle, above the figures.
  const { icon, caption, colour } = groundOf(drawing, space), print = `${icon}${caption}`.trim();
  const marks = marksOf(drawing, space), apart = print && marks.length ? 12 : 0;
  return svg("g", { ...targetOf(drawing, space), class: "space" },
    svg("g", { transform: at(space) }, tileFace(drawing.looks, outline, space.edges),
      print && packed([mark(print, colour, "note")], 64, 24, -apart, 22), packed(marks, 60, 50 - 2 * apart, apart, 27)),
    svg("polygon", { class: "halo", points: scaled(space.points, space, 0.94) }));
}

function drawSpace(drawing, space) {
  if (space.edges.length) return drawTile(drawing, space);
  const look = drawing.looks.of(space.id), ground = groundOf(drawing, space), isHex = space.points.length === 6;
  const isPointed = isHex && space.points[0][1] !== space.points[1][1];
  const [width, reach] = isHex ? [72, 42] : [92, 48];
  const face = ground ?? look, marks = marksOf(drawing, space);
  const owner = marks.some((each) => each.shape === "note") && ownerOf(drawing, space);
  const heading = ground ? ground.label : look.label;
  const caption = [ground?.caption, look.caption].filter(Boolean).join(" ");
  const top = -reach + 19, bottom = reach - (caption || ground ? 19 : 6);
  return svg("g", { ...targetOf(drawing, space), class: "space" },
    svg("polygon", { class: "ground", points: scaled(space.points), fill: tint(space.colour, 0.55) }),
    face.has_art && artOn(space, drawing.looks.art(face)),
    owner && svg("polygon", { class: "owned", points: scaled(space.points, space, 0.91), stroke: owner.colour }),
    svg("polygon", { class: "halo", points: scaled(space.points, space, owner ? 0.8 : 0.94) }),
    svg("g", { transform: at(space) },
      face.icon && (marks.length ? text(face.icon, isHex ? 0 : reach - 10, 17, 20, { x: 36 }) : text(face.icon, (top + bottom) / 2, 40, width, { class: "emblem" })),
      text(heading, -reach + (isPointed ? 16 : 11), 15, isHex ? 50 : width - 6, { class: ground || look.label !== space.name ? "heading" : "coordinate" }),
      ground && !isHex && svg("text", { x: -43, y: reach - 10, "font-size": 11, class: "coordinate start" }, space.name),
      caption && text(caption, reach - 10, 15, isHex ? 46 : ground ? 54 : width - 6, { class: "caption" }),
      packed(marks, width, bottom - top, (top + bottom) / 2, ground || caption || marks.some((each) => each.shape !== "piece") ? 34 : 56)));
}

function drawPart(drawing, part) {
  const [from, to] = part.points, marks = marksOf(drawing, part);
  const flag = part.entries.find((entry) => entry.form === "flag" && !entry.is_concealed);
  const colour = ownerOf(drawing, part)?.colour ?? (flag && (flag.colour ?? "#8a6b45"));
  const isFlag = to && !part.markers.length && part.entries.every((entry) => entry.form === "flag" && !entry.icon);
  return svg("g", { ...targetOf(drawing, part), class: "part" },
    svg("polyline", { class: "halo", points: scaled([from, to ?? from], part, 0.6) }),
    to && colour && ["kerb", "road"].map((name) => svg("polyline", { class: name, points: scaled(part.points), stroke: colour })),
    svg("g", { transform: at(part) }, drawing.picker?.allows({ space: part.id }) && svg("circle", { r: 18, fill: "transparent" }), !isFlag && packed(marks, 56, 50, 0, flag && !to ? 19 : 30)));
}

export function drawBoard(drawing, board) {
  // Among other pieces, a player's own have another shape.
  drawing = { ...drawing, hasTokens: board.spaces.some((space) => space.entries.some((entry) => entry.display === "icons" && ["slot", "zone", "pile"].includes(entry.form))) };
  const centres = new Map(board.spaces.map((space) => [space.id, [space.x, space.y]]));
  const [width, height] = [board.width, board.height].map((each) => each * UNIT + 2 * MARGIN);
  const spaces = board.spaces.map((space) => drawSpace(drawing, space)), backdrop = drawing.looks.art({ kind: board.kind });
  const parts = [...board.sides, ...board.corners].map((part) => drawPart(drawing, part));
  return svg("svg", { class: "board", viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, role: "group", "aria-label": board.title },
    backdrop && svg("image", { class: "backdrop", href: backdrop, width: width - 2 * MARGIN, height: height - 2 * MARGIN, preserveAspectRatio: "none" }),
    board.links.map((ends) => svg("polyline", { class: "link", points: scaled(ends.map((end) => centres.get(end))) })),
    board.links.length ? [parts, spaces] : [spaces, parts]);
}
