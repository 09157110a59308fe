// A scatter plot, with its least-squares line.

import { fixed } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 240];
const MARGIN = { left: 42, right: 10, top: 8, bottom: 38 };
const TICKS = 4;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const pair of Object.entries(attributes)) node.setAttribute(...pair);
  node.append(...children);
  return node;
}

const mean = (values) => values.reduce((sum, one) => sum + one, 0) / values.length;

/** Give a value's `place` between two positions, the values' extremes, and round `ticks`. */
function axis(values, from, to) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const margin = (most - least) / 20 || 1;
  const [low, high] = [least - margin, most + margin];
  const power = 10 ** Math.floor(Math.log10((high - low) / TICKS));
  const step = power * [1, 2, 5, 10].find((one) => (high - low) / (one * power) <= TICKS + 1.5);
  const ticks = [];
  for (let n = Math.ceil(low / step); n * step <= high; n++) ticks.push(n * step);
  const label = (tick) =>
    step < 1e-4 ? tick.toExponential(0) : fixed(tick, Math.max(0, -Math.floor(Math.log10(step))));
  return { least, most, ticks, label, place: (value) => from + ((to - from) * (value - low)) / (high - low) };
}

function trend(points, x, y) {
  const [meanX, meanY] = [mean(points.map((one) => one.x)), mean(points.map((one) => one.y))];
  const slope =
    mean(points.map((one) => (one.x - meanX) * (one.y - meanY))) / mean(points.map((one) => (one.x - meanX) ** 2));
  const [y1, y2] = [x.least, x.most].map((value) => y.place(meanY + slope * (value - meanX)));
  return Number.isFinite(slope)
    ? [shape("line", { class: "trend", x1: x.place(x.least), x2: x.place(x.most), y1, y2 })]
    : [];
}

/** Each point is { x, y, label }. */
export function scatter(points, xName, yName) {
  if (!points.length) return null;
  const [left, right, top, bottom] = [MARGIN.left, WIDTH - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  const x = axis(
    points.map((one) => one.x),
    left,
    right,
  );
  const y = axis(
    points.map((one) => one.y),
    bottom,
    top,
  );
  const text = (words, attributes) => shape("text", { "text-anchor": "middle", ...attributes }, words);
  const dot = (one) =>
    shape(
      "circle",
      { cx: x.place(one.x), cy: y.place(one.y), r: points.length > 300 ? 2 : 3.2 },
      shape("title", {}, `${one.label}: ${fixed(one.x)}, ${yName} ${fixed(one.y)}`),
    );
  const inner = shape(
    "svg",
    {
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
      viewBox: `${left} ${top} ${right - left} ${bottom - top}`,
    },
    ...trend(points, x, y),
  );
  for (const one of points) inner.append(dot(one));
  return shape(
    "svg",
    {
      class: "scatter",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Each word's ${yName} against ${xName}`,
    },
    ...y.ticks.flatMap((tick) => [
      shape("line", { x1: left, x2: right, y1: y.place(tick), y2: y.place(tick) }),
      text(y.label(tick), { x: left - 5, y: y.place(tick) + 3.5, "text-anchor": "end" }),
    ]),
    ...x.ticks.map((tick) => text(x.label(tick), { x: x.place(tick), y: bottom + 15 })),
    shape("path", { d: `M${left} ${top}V${bottom}H${right}` }),
    text(xName, { x: (left + right) / 2, y: HEIGHT - 5 }),
    text(yName, { transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }),
    inner,
  );
}
