// Draws a syntax tree from left to right, so that it runs down the page as the text does.
// Each leaf has a level of its own, and a parent stands between its first and last child:
//
//              ┌─ Number 1
//   Binary + ──┤
//              └─ Name x
import type { Row } from "./protocol";

// In pixels.
const fontSize = 12;
const characterWidth = 7.3;
const boxHeight = 22;
const levelHeight = 28;
const padding = 7;
const gap = 22;
const margin = 12;

/** A parent stays this near its first child, or that of a long block would be out of view. */
const farthest = 3 * levelHeight;

interface Box {
  row: Row;
  children: Box[];
  x: number;
  y: number;
  width: number;
}

function layOut(rows: Row[]): Box[] {
  const path: Box[] = [];
  let y = margin - levelHeight;
  const boxes = rows.map((row) => {
    const parent = path[row.depth - 1];
    const characters = Array.from(`${row.label} ${row.detail}`.trim()).length;
    const x = parent ? parent.x + parent.width + gap : margin;
    // A first child starts on its parent's level.
    y += parent?.children.length === 0 ? 0 : levelHeight;
    const box: Box = { row, children: [], x, y, width: characters * characterWidth + 2 * padding };
    parent?.children.push(box);
    path[row.depth] = box;
    return box;
  });
  for (const box of boxes.toReversed()) {
    const first = box.children.at(0) ?? box;
    const last = box.children.at(-1) ?? box;
    box.y = Math.min((first.y + last.y) / 2, first.y + farthest);
  }
  return boxes;
}

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

function drawBox({ row, x, y, width }: Box): SVGElement {
  const textLength = width - 2 * padding; // whatever the width of the font
  const text = svg(
    "text",
    { x: x + padding, y: y + boxHeight / 2, textLength },
    row.label,
    svg("tspan", { class: "detail" }, row.detail && ` ${row.detail}`),
  );
  return svg("g", {}, svg("rect", { x, y, width, height: boxHeight, rx: 6 }), text);
}

/** Returns the path from a parent to a child, which runs down a stem that all children share. */
function edge(parent: Box, child: Box): string {
  const start = parent.x + parent.width;
  const [from, to] = [parent.y + boxHeight / 2, child.y + boxHeight / 2];
  const stem = start + gap / 2;
  const bend = Math.sign(to - from) * Math.min(6, Math.abs(to - from));
  const corner = ["Q", stem, to, stem + Math.abs(bend), to];
  return ["M", start, from, "H", stem, "V", to - bend, ...corner, "H", child.x].join(" ");
}

/** Returns the picture, and the element of each row. */
export function drawTree(rows: Row[]): { picture: Element; items: Element[] } {
  const boxes = layOut(rows);
  const items = boxes.map(drawBox);
  const edges = boxes.flatMap((box) => box.children.map((child) => edge(box, child)));
  const size = {
    width: Math.max(...boxes.map(({ x, width }) => x + width)) + margin,
    height: Math.max(...boxes.map(({ y }) => y)) + boxHeight + margin,
    "font-size": fontSize,
    role: "none",
  };
  return { picture: svg("svg", size, svg("path", { d: edges.join(" ") }), ...items), items };
}
