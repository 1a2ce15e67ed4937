// Scagnostics2018's browser bundle, which INDICATRIX_SCAGNOSTICS2018 names, behind the JSON-lines protocol.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";

const SETTING = "INDICATRIX_SCAGNOSTICS2018";
const SHA256 = "de8e1bc892300fdb8872f0356bd1856de5e79221c913e6c0e0373fe8bcd2bcb6";
const MEASURES = ["outlying", "skewed", "clumpy", "sparse", "striated", "convex", "skinny", "stringy", "monotonic"];

function describe() {
  const path = process.env[SETTING];
  if (!path || !existsSync(path)) return { unavailable: `${SETTING} does not name scagnostics.min.js` };
  const bundle = readFileSync(path);
  if (createHash("sha256").update(bundle).digest("hex") !== SHA256) {
    return { unavailable: `the SHA-256 of the file that ${SETTING} names is not ${SHA256}` };
  }
  globalThis.window = globalThis;
  runInThisContext(bundle.toString());
  return { protocol: 1, name: "scagnostics2018", version: "8972d8f", measures: MEASURES };
}

function splitmix64(position) {
  const wrap = (z) => BigInt.asUintN(64, z);
  let z = wrap(BigInt(position + 1) * 0x9e3779b97f4a7c15n);
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

// Scagnostics2018 bins the points in the order of their rows, so it can witness the default order only on
// rows that are already in it: sorted, then shuffled by a fixed hash of their positions.
function inContentOrder(layout) {
  const sorted = [...layout].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const keyed = sorted.map((row, position) => ({ row, key: splitmix64(position) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ row }) => row);
}

// One run gives all nine scores.
const shapes = new Map();

function compute({ measure, layout: rows, options }) {
  if (!MEASURES.includes(measure)) return { unsupported: `Scagnostics2018 has no ${measure}` };
  const layout = options?.order === "input" ? rows : inContentOrder(rows);
  const key = JSON.stringify(layout);
  if (!shapes.has(key)) shapes.set(key, new globalThis.scagnostics(layout));
  const shape = shapes.get(key);
  const corners = new Map(shape.concaveHull.flat().map(([x, y]) => [`${x},${y}`, [x, y]]));
  return { value: shape[`${measure}Score`], extras: { boundary: [...corners.values()] } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  let reply;
  try {
    reply = request.op === "describe" ? describe() : compute(request);
  } catch (error) {
    reply = { error: String(error) };
  }
  console.log(JSON.stringify({ id: request.id, ...reply }));
}
