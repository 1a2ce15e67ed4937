const CLASSES = "classes";
const ALL = "all";
const REACH = 14;
const zooms = new Map();
let panels = [];

function chosen(layout) {
  const choice = byId("colour").value;
  if (choice === CLASSES) return { colouring: layout.classes };
  const score = layout.scores[choice] ?? {};
  return { score, colouring: (byId("bands").checked && score.bands) || score.colouring };
}

// Uncoloured points first, then by shade if one end belongs on top. A prime stride mixes each layer.
function drawingOrder({ palette, on_top: onTop }, shades) {
  const layers = Array.from({ length: (onTop ? palette.length : 1) + 1 }, () => []);
  for (let step = 0; step < shades.length; step++) {
    const row = (step * 15485863) % shades.length;
    const shade = shades[row];
    layers[shade < 0 ? 0 : !onTop ? 1 : onTop === "high" ? shade + 1 : palette.length - shade].push(row);
  }
  return layers.flat();
}

// The pixels of a disc or a ring, as (x, y, opacity). Stamping these is far quicker than a path per point.
function stamp(radius, hole = 0) {
  const pixels = [];
  const reach = Math.ceil(radius);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const distance = Math.hypot(x, y);
      const opacity = Math.min(1, radius + 0.5 - distance, hole ? distance - hole + 0.5 : 1);
      if (opacity > 0) pixels.push(x, y, opacity);
    }
  }
  return pixels;
}

const channels = (colour) => [1, 3, 5].map((place) => parseInt(colour.slice(place, place + 2), 16));

class Panel {
  constructor(layout) {
    Object.assign(this, { layout, places: unpacked(layout.places) }, chosen(layout));
    this.canvas = element("canvas", { role: "img", ariaLabel: `Scatterplot of ${layout.name}` });
    this.ring = element("div", { className: "ring", hidden: true });
    this.box = element("div", { className: "box", hidden: true });
    const { score, colouring } = this;
    this.node = element(
      "figure",
      { className: "card panel" },
      element("h3", {}, layout.name),
      score?.value ? element("p", {}, score.value, element("span", { className: "soft" }, `; ${score.chance}`)) : "",
      element("div", { className: "stage" }, this.canvas, this.ring, this.box),
      ...(colouring ? legend(colouring) : []),
      element("p", { className: "soft reading" }, `${colouring?.reading ?? score.absence ?? ""} ${layout.caveat}`),
      score?.worst?.length ? this.worstPoints() : "",
    );
    this.listen();
  }

  worstPoints() {
    const buttons = this.score.worst.map((row) => {
      const button = element("button", {}, this.layout.rowNames?.[row] ?? String(row));
      const show = () => {
        const { left, bottom } = button.getBoundingClientRect();
        point(this, row, left, bottom - 10);
      };
      return Object.assign(button, { onclick: show, onpointerenter: show, onblur: unpoint, onmouseleave: unpoint });
    });
    return element("p", { className: "worst soft" }, "Worst rows", ...buttons);
  }

  fit() {
    let [wide, tall] = [0, 0];
    for (let row = 0; row < content.points; row++) {
      wide = Math.max(wide, Math.abs(this.places[2 * row]));
      tall = Math.max(tall, Math.abs(this.places[2 * row + 1]));
    }
    ({ width: this.width, height: this.height } = this.canvas.getBoundingClientRect());
    this.view = zooms.get(this.layout) ?? { x: 0, y: 0, zoom: 1 };
    const room = Math.min((this.width / 2 - 10) / wide, (this.height / 2 - 10) / tall);
    this.scale = (Number.isFinite(room) ? room : 1) * this.view.zoom;
  }

  x(row) {
    return this.width / 2 + (this.places[2 * row] - this.view.x) * this.scale;
  }

  y(row) {
    return this.height / 2 - (this.places[2 * row + 1] - this.view.y) * this.scale;
  }

  draw() {
    this.fit();
    const density = devicePixelRatio;
    const [width, height] = [this.width, this.height].map((side) => Math.max(1, Math.round(side * density)));
    const { inks, marks } = content;
    const colouring = this.colouring ?? { palette: [inks.soft] };
    const shades = this.colouring ? unpacked(colouring.shades) : new Int8Array(content.points);
    const room = 0.2 * Math.min(this.width, this.height) * Math.sqrt(this.view.zoom);
    const radiusAmong = (count) => density * Math.max(0.8, Math.min(4.5, room / Math.sqrt(count)));
    const radius = radiusAmong(shades.reduce((count, shade) => count + (shade !== marks.unsampled), 0));
    const [disc, hollow] = [stamp(radius), Math.max(radius, 2 * density)];
    const looks = new Map(colouring.palette.map((colour, shade) => [shade, [disc, ...channels(colour)]]));
    looks.set(marks.excluded, [stamp(hollow, hollow - 0.8 * density), ...channels(inks.soft)]);
    looks.set(marks.unsampled, [stamp(0.7 * radiusAmong(content.points)), ...channels(inks.faint)]);

    const image = new ImageData(width, height);
    const pixels = image.data.fill(255);
    for (const row of drawingOrder(colouring, shades)) {
      const [shape, red, green, blue] = looks.get(shades[row]);
      const left = Math.round(this.x(row) * density);
      const top = Math.round(this.y(row) * density);
      for (let place = 0; place < shape.length; place += 3) {
        const x = left + shape[place];
        const y = top + shape[place + 1];
        if (x < 0 || y < 0 || x >= width || y >= height) continue;
        const at = 4 * (y * width + x);
        pixels[at] += (red - pixels[at]) * shape[place + 2];
        pixels[at + 1] += (green - pixels[at + 1]) * shape[place + 2];
        pixels[at + 2] += (blue - pixels[at + 2]) * shape[place + 2];
      }
    }
    Object.assign(this.canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
  }

  nearest(x, y) {
    let [found, least] = [-1, REACH ** 2];
    for (let row = 0; row < content.points; row++) {
      const squared = (this.x(row) - x) ** 2 + (this.y(row) - y) ** 2;
      if (squared < least) [found, least] = [row, squared];
    }
    return found;
  }

  zoomTo(x, y, factor) {
    zooms.set(this.layout, {
      x: this.view.x + (x - this.width / 2) / this.scale,
      y: this.view.y - (y - this.height / 2) / this.scale,
      zoom: this.view.zoom * factor,
    });
    byId("reset").hidden = false;
    unpoint();
    this.draw();
  }

  listen() {
    const { canvas, box } = this;
    let start = null;
    const dragged = ({ offsetX: x, offsetY: y }) => ({
      left: Math.min(x, start.x),
      top: Math.min(y, start.y),
      width: Math.abs(x - start.x),
      height: Math.abs(y - start.y),
    });
    const read = (event) => {
      const row = this.nearest(event.offsetX, event.offsetY);
      row < 0 ? unpoint() : point(this, row, event.clientX, event.clientY);
    };
    canvas.onpointerdown = (event) => {
      if (event.pointerType === "touch" || event.button) return read(event);
      start = { x: event.offsetX, y: event.offsetY };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!start) return read(event);
      for (const [side, length] of Object.entries(dragged(event))) box.style[side] = `${length}px`;
      box.hidden = false;
    };
    canvas.onpointerup = (event) => {
      if (!start) return;
      const { left, top, width, height } = dragged(event);
      [start, box.hidden] = [null, true];
      if (Math.max(width, height) < 8) return;
      this.zoomTo(left + width / 2, top + height / 2, Math.min(this.width / width, this.height / height));
    };
    canvas.ondblclick = (event) => this.zoomTo(event.offsetX, event.offsetY, 2.5);
    canvas.onpointerleave = (event) => event.pointerType !== "touch" && unpoint();
  }

  valueAt(row) {
    const shade = unpacked(this.colouring.shades)[row];
    if (shade < 0) return shade === content.marks.excluded ? "excluded" : "not in the sample";
    return figure(unpacked(this.score.local)[row] * this.score.unit);
  }
}

function legend({ palette, span, ends, marker, names, marks }) {
  const parts = [];
  if (span) {
    const place = marker && (100 * (marker[0] - span[0])) / (span[1] - span[0]);
    const tick = marker ? element("i", { style: `left:${place}%` }) : "";
    const words = ends.map((word, end) => `${figure(span[end], 3)} (${word})`);
    parts.push(
      element("div", { className: "bar", style: `background:linear-gradient(to right,${palette})` }, tick),
      element("div", { className: "ends" }, ...words.map((word) => element("span", {}, word))),
    );
  }
  const entries = names.slice(0, content.mostEntries).map((name, shade) => [swatch(palette[shade]), name]);
  if (names.length > entries.length) entries.push([`and ${whole(names.length - entries.length)} more`]);
  if (marker) entries.push([element("i", { className: "marked" }), `${marker[1]}: ${figure(marker[0], 3)}`]);
  for (const [shade, name] of Object.entries(marks)) {
    const hollow = Number(shade) === content.marks.excluded;
    entries.push([hollow ? swatch("none", content.inks.soft) : swatch(content.inks.faint), name]);
  }
  return [...parts, element("div", { className: "entries" }, ...entries.map((each) => element("span", {}, ...each)))];
}

// Rings the same point in every panel.
function point(source, row, x, y) {
  const { rowNames, classes } = source.layout;
  const lines = [element("b", {}, `row ${rowNames?.[row] ?? row}`)];
  if (classes) lines.push(`class: ${classes.names[unpacked(classes.shades)[row]] ?? "ignored"}`);
  for (const panel of panels) {
    Object.assign(panel.ring.style, { left: `${panel.x(row)}px`, top: `${panel.y(row)}px` });
    panel.ring.hidden = false;
    if (panel.score?.local) lines.push(`${panel.layout.name}: ${panel.valueAt(row)}`);
  }
  showTip(x, y, lines);
}

function unpoint() {
  for (const panel of panels) panel.ring.hidden = true;
  hideTip();
}

function classTable() {
  const shown = panels.filter((panel) => panel.score?.byClass);
  if (!shown.length) return [];
  const { classes, classSizes } = shown[0].layout;
  const total = { share: "Each class's share of the total", sum: "Each class's part of the value" }[shown[0].score.kind];
  const sampled = shown[0].score.colouring.marks[content.marks.unsampled] ? ", among the sampled points" : "";
  const header = ["class", ...shown.map((panel) => panel.layout.name), "points"];
  const rows = classes.names.map((name, code) => {
    const size = `${whole(classSizes[code])} (${figure((100 * classSizes[code]) / content.points, 2)}%)`;
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, swatch(classes.palette[code]), name),
      ...shown.map((panel) => element("td", {}, figure(panel.score.byClass[code]))),
      element("td", { className: "soft" }, size),
    );
  });
  const head = element("thead", {}, element("tr", {}, ...header.map((name) => element("th", {}, name))));
  const table = element("table", {}, head, element("tbody", {}, ...rows));
  return [
    element("h3", {}, (total ?? "Each class's mean") + sampled),
    element("div", { className: "indicatrix" }, element("div", { style: "overflow-x:auto" }, table)),
  ];
}

function showPanels() {
  const choice = byId("layout").value;
  panels = (choice === ALL ? content.layouts : [content.layouts[choice]]).map((layout) => new Panel(layout));
  byId("panels").replaceChildren(...panels.map((panel) => panel.node));
  byId("by-class").replaceChildren(...classTable());
  byId("bands").disabled = !panels.some((panel) => panel.score?.bands);
  byId("about").textContent = panels.find((panel) => panel.score?.summary)?.score.summary ?? "";
  hideTip();
  drawPanels();
}

function drawPanels() {
  for (const panel of panels) panel.draw();
}

function startScatterplots() {
  const { layouts, measures } = content;
  const colours = measures.flatMap((name, place) =>
    layouts.some((layout) => layout.scores[place].local) ? [new Option(name, place)] : [],
  );
  if (layouts[0].classes) colours.push(new Option("class colour", CLASSES));
  byId("colour").append(...(colours.length ? colours : [new Option("no per-point values", "0")]));
  if (layouts.length > 1) byId("layout").append(new Option("all, side by side", ALL));
  byId("layout").append(...layouts.map((layout, place) => new Option(layout.name, place)));
  for (const id of ["colour", "layout", "bands"]) byId(id).onchange = showPanels;
  byId("reset").onclick = () => {
    zooms.clear();
    byId("reset").hidden = true;
    drawPanels();
  };
  showPanels();
  onNewWidth(byId("panels"), drawPanels);
}

startScatterplots();
