// JavaScript functions as a subject: indicatrix verify --command "node examples/javascript/subject.mjs"
import { createInterface } from "node:readline";

// Each point's k nearest others. Its distances are held in single precision, as on a graphics card.
function nearest(points, k) {
  return points.map((a, row) => {
    const distances = Float32Array.from(points, (b) => Math.hypot(...a.map((x, axis) => x - b[axis])));
    const others = [...points.keys()].filter((other) => other !== row);
    return others.sort((p, q) => distances[p] - distances[q]).slice(0, k);
  });
}

// To check your own functions, change this table and the description. A RangeError is a refusal.
const measures = {
  qnx({ data, layout, options: { k } }) {
    if (k >= data.length) throw new RangeError("k must be below the number of points");
    const shown = nearest(layout, k);
    const local = nearest(data, k).map((near, row) => near.filter((other) => shown[row].includes(other)).length / k);
    return { value: local.reduce((sum, share) => sum + share) / local.length, local };
  },
};
const description = { protocol: 1, name: "subject.mjs", version: "1", precision: "float32", supports: ["order=input"] };

function respond(request) {
  if (request.op === "describe") return { ...description, measures: Object.keys(measures) };
  try {
    return measures[request.measure](request);
  } catch (error) {
    return { [error instanceof RangeError ? "refused" : "error"]: error.message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...respond(request) }));
}
