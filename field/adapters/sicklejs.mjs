// SickleJS behind the JSON-lines protocol. INDICATRIX_SICKLEJS names a checkout that holds dist/sickle.js.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @typedef {{measure: string, data: number[][], layout: number[][], labels: unknown[], options: object}} Request */
/** @typedef {[string[], (request: Request, options: object) => number]} Measure The options it takes, and its score. */

const SETTING = "INDICATRIX_SICKLEJS";
const SCAGNOSTICS = ["outlying", "skewed", "clumpy", "sparse", "striated", "convex", "skinny", "stringy", "monotonic"];
let sickle;

class Unsupported extends Error {}

/** @type {(request: Request, options?: object) => object} */
const analysis = ({ data, layout }, options) => sickle.analyze(data, layout, options);
/** @type {(name: string) => Measure} */
const ranked = (name) => [["k"], (request, { k }) => sickle[name](analysis(request).coRanking, k)];
/** @type {(name: string) => Measure} */
const onMoments = (name) => [[], (request) => sickle[name](analysis(request).moments).value];
/** @type {(name: string) => Measure} */
const onPoints = (name) => [[], ({ data, layout }) => sickle[name](data, layout).value];
/** @type {(name: string, options?: string[]) => Measure} */
const onClasses = (name, options = []) => [
  options,
  ({ layout, labels }) => sickle[name](layout, sickle.clusters(layout, labels)).value,
];
/** @type {(name: string) => Measure} */
const voted = (name) => [["k"], ({ layout, labels }, { k }) => sickle[name](layout, labels, k).value];
/** @type {(name: string) => Measure} */
const walked = (name) => [
  ["k", "seed", "alpha", "iteration", "walk_num_ratio", "clustering_strategy"],
  ({ data, layout }, { k, seed, alpha, iteration, walk_num_ratio, clustering_strategy }) => {
    if (clustering_strategy !== "kmeans") throw new Unsupported("it splits groups by k-means only");
    return sickle.snc(data, layout, { k, seed, alpha, iterations: iteration, walkRatio: walk_num_ratio })[name];
  },
];

/** @type {Record<string, Measure>} */
const MEASURES = {
  trustworthiness: ranked("trustworthiness"),
  continuity: ranked("continuity"),
  qnx: ranked("qnx"),
  lcmc: ranked("lcmc"),
  rnx: ranked("rnx"),
  mrre_false: ranked("mrreFalse"),
  mrre_missing: ranked("mrreMissing"),
  auc_log_rnx: [[], (request) => sickle.aucLogRnx(analysis(request).coRanking)],
  stress: onMoments("stress"),
  scale_normalized_stress: onMoments("scaleNormalizedStress"),
  pearson_r: onMoments("pearsonR"),
  residual_variance: onMoments("residualVariance"),
  non_metric_stress: onPoints("nonMetricStress"),
  spearman_rho: onPoints("spearmanRho"),
  sammon_stress: [[], (request) => sickle.sammonStress(analysis(request).embedding).value],
  curvilinear_stress: [
    ["width", "kernel"],
    (request, { width, kernel }) => {
      if (width === undefined) throw new Unsupported("its width has no default");
      return sickle.curvilinearStress(analysis(request, { ccaLambda: width, ccaKernel: kernel }).embedding).value;
    },
  ],
  nerv: [
    ["perplexity", "weight"],
    ({ data, layout }, { perplexity = data.length > 31 ? 30 : data.length / 2, weight }) => {
      // By default its search for each bandwidth stops at 1e-5, which would hide the formula's digits.
      const search = { tolerance: 1e-14, maxIterations: 200 };
      return sickle.nerv(sickle.nervPass(data, layout, { perplexity, lambda: weight, ...search })).value;
    },
  ],
  density_preservation: [
    ["k", "method"],
    (request, { k, method }) => sickle.densityPreservation(analysis(request, { densityK: k }).structure, method).value,
  ],
  triplet_accuracy: [[], (request) => sickle.tripletAccuracy(analysis(request, { triplets: true }).structure).value],
  silhouette: onClasses("silhouette"),
  calinski_harabasz: onClasses("calinskiHarabasz"),
  davies_bouldin: onClasses("daviesBouldin"),
  dunn_index: onClasses("dunnIndex", ["separation"]),
  distance_consistency: onClasses("distanceConsistency"),
  average_between_within: onClasses("averageBetweenWithin"),
  hypothesis_margin: onClasses("hypothesisMargin"),
  neighborhood_hit: voted("neighborhoodHit"),
  classification_error: voted("classificationError"),
  gabriel_classification_error: [
    [],
    ({ data, layout, labels }) => sickle.gabrielClassificationError(data, layout, labels).value,
  ],
  topological_h0: [
    ["normalize", "distance", "p"],
    ({ data, layout }, { normalize = true, distance, p }) =>
      sickle.topologicalH0(data, layout, { distance, p, scale: normalize ? "diameter" : "none" }).value,
  ],
  topological_h1: [
    ["normalize"],
    ({ data, layout }, { normalize }) => {
      if (data.length > 100) throw new Unsupported("loops among more than 100 points would take too long");
      return sickle.topologicalH1(data, layout, { normalize }).value;
    },
  ],
  steadiness: walked("steadiness"),
  cohesiveness: walked("cohesiveness"),
  ...Object.fromEntries(SCAGNOSTICS.map((name) => [name, [[], ({ layout }) => sickle.scagnostics(layout)[name]]])),
};

/** @returns {Promise<object>} */
async function describe() {
  const checkout = process.env[SETTING];
  const bundle = checkout && resolve(checkout, "dist/sickle.js");
  if (!bundle || !existsSync(bundle)) return { unavailable: `${SETTING} does not name a checkout with dist/sickle.js` };
  sickle = await import(pathToFileURL(bundle));
  const release = JSON.parse(readFileSync(resolve(checkout, "package.json"))).version;
  const commit = execFileSync("git", ["-C", checkout, "rev-parse", "HEAD"]).toString().slice(0, 7);
  const version = `${release} (${commit})`;
  return { protocol: 1, name: "SickleJS", version, measures: Object.keys(MEASURES), supports: ["order=input"] };
}

/** @type {(request: Request) => object} */
function compute(request) {
  const [known, score] = MEASURES[request.measure];
  const { order, ...options } = request.options;
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) return { unsupported: `it has no option ${unknown}` };
  try {
    const value = score(request, options);
    return { value: { Infinity: "inf", "-Infinity": "-inf" }[value] ?? value };
  } catch (error) {
    if (error instanceof Unsupported) return { unsupported: error.message };
    // SickleJS declines an input on purpose with these two.
    return [Error, RangeError].includes(error.constructor) ? { refused: error.message } : { error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...(request.op === "describe" ? await describe() : compute(request)) }));
}
