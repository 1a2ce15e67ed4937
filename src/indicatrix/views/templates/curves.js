const MOST_LEADS = 6;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function leadsInWords(leads) {
  const words = leads.slice(0, MOST_LEADS).map(([first, last, places]) => {
    const names = places.map((place) => content.layouts[place].name).join(" and ");
    const sizes = first === last ? whole(first) : `${whole(first)} to ${whole(last)}`;
    return `${names}${places.length > 1 ? ", tied," : ""} at k = ${sizes}`;
  });
  if (leads.length > words.length) words.push(`then ${whole(leads.length - words.length)} more changes`);
  return leads.length ? `${leads.length > 1 ? "The winner changes with k" : "Best"}: ${words.join("; ")}.` : "";
}

function drawChart() {
  const { name, summary, range, sample, chanceIsEstimate, k, lines, leads } = content.curves[byId("curve").value];
  const { soft, faint } = content.inks;
  const width = byId("chart").clientWidth;
  const [left, right, top, bottom] = [40, width - 22, 12, Math.min(340, 0.75 * width)];
  const [kMax, strip] = [k.at(-1), leads.length ? 20 : 0];
  const x = (size) => left + ((right - left) * Math.log(size)) / Math.log(Math.max(kMax, 2));
  const y = (value) => bottom - ((bottom - top) * (value - range[0])) / (range[1] - range[0]);
  const path = (values, look) =>
    shape("polyline", { points: values.map((value, step) => `${x(k[step])},${y(value)}`), fill: "none", ...look });
  const label = (text, x, y, anchor) => shape("text", { x, y, "text-anchor": anchor }, text);
  const svg = shape("svg", { width, height: bottom + strip + 40, role: "img", "aria-label": `${name} at every k` });

  for (let level = Math.ceil(range[0] * 4) / 4; level <= range[1]; level += 0.25) {
    svg.append(shape("line", { x1: left, x2: right, y1: y(level), y2: y(level), stroke: faint, opacity: 0.6 }));
    svg.append(label(figure(level), left - 6, y(level) + 4, "end"));
  }
  const powers = Array.from({ length: 10 }, (_, power) => 10 ** power).filter((size) => x(size) < x(kMax) - 48);
  for (const size of [...powers, kMax]) {
    svg.append(shape("line", { x1: x(size), x2: x(size), y1: top, y2: bottom, stroke: faint, opacity: 0.6 }));
    svg.append(label(whole(size), x(size), bottom + strip + 17, "middle"));
  }
  svg.append(label("k, the number of neighbours", (left + right) / 2, bottom + strip + 36, "middle"));
  for (const line of lines) svg.append(path(line.chance, { stroke: soft, "stroke-dasharray": "5 4" }));
  for (const line of lines) {
    svg.append(path(line.values, { stroke: content.layouts[line.layout].colour, "stroke-width": 2.2 }));
  }
  for (const [first, last, places] of leads) {
    const [from, to] = [x(Math.max(first - 0.5, 1)), x(Math.min(last + 0.5, kMax))];
    const fill = places.length > 1 ? faint : content.layouts[places[0]].colour;
    svg.append(shape("rect", { x: from, y: bottom + 12, width: to - from, height: 7, fill }));
  }
  if (leads.length) svg.append(label("best", left - 6, bottom + 20, "end"));

  const cursor = shape("line", { y1: top, y2: bottom, stroke: soft, visibility: "hidden" });
  svg.append(cursor);
  svg.onpointermove = svg.onpointerdown = (event) => {
    const gaps = k.map((size) => Math.abs(x(size) - event.clientX + svg.getBoundingClientRect().left));
    const step = gaps.indexOf(Math.min(...gaps));
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(k[step]));
    cursor.setAttribute("visibility", "visible");
    const values = lines.map(({ layout, values, chance }) => {
      const { name, colour } = content.layouts[layout];
      return [swatch(colour), `${name}: ${figure(values[step])} (chance ${figure(chance[step], 3)})`];
    });
    showTip(event.clientX, event.clientY, [element("b", {}, `k = ${whole(k[step])}`), ...values]);
  };
  svg.onpointerleave = (event) => {
    if (event.pointerType === "touch") return;
    cursor.setAttribute("visibility", "hidden");
    hideTip();
  };

  const entries = lines.map(({ layout }) => [swatch(content.layouts[layout].colour), content.layouts[layout].name]);
  entries.push([element("i", { className: "swatch dashed" }), chanceIsEstimate ? "chance, estimated" : "chance"]);
  byId("curve-legend").replaceChildren(...entries.map((entry) => element("span", {}, ...entry)));
  byId("curve-about").textContent = summary + (sample ? ` Estimated from ${whole(sample)} points.` : "");
  byId("leads").textContent = leadsInWords(leads);
  byId("chart").replaceChildren(svg);
}

if (content.curves.length) {
  byId("curve").append(...content.curves.map(({ name }, place) => new Option(name, place, false, name === "rnx")));
  byId("curve").onchange = drawChart;
  drawChart();
  onNewWidth(byId("chart"), drawChart);
}
