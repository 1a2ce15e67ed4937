// Stress in JavaScript, as a subject: indicatrix verify --command "node examples/javascript/stress.mjs"
import { createInterface } from "node:readline";

const distances = (points) =>
  points.flatMap((a, i) => points.slice(0, i).map((b) => Math.hypot(...a.map((x, axis) => x - b[axis]))));

function stress({ data, layout }) {
  if (data.length > 500) return { unsupported: "too many points for this short program" };
  const [h, g] = [distances(data), distances(layout)];
  if (!h.some(Boolean) || !g.some(Boolean)) return { refused: "all points are at one spot" };
  const unit = h.reduce((a, b) => Math.max(a, b)); // keeps the squares from overflowing
  const squares = (values) => values.reduce((sum, x) => sum + (x / unit) ** 2, 0);
  return { value: Math.sqrt(squares(h.map((x, pair) => x - g[pair])) / squares(h)) };
}

const description = { protocol: 1, name: "stress.mjs", version: "1", measures: ["stress"] };

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...(request.op === "describe" ? description : stress(request)) }));
}
