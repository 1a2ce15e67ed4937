const content = JSON.parse(document.getElementById("content").textContent);
const byId = (id) => document.getElementById(id);

// Children are appended as nodes or as text, never parsed, so names and labels cannot become markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function swatch(colour, edge = colour) {
  return element("i", { className: "swatch", style: `background:${colour};border-color:${edge}` });
}

function unpacked(packed) {
  if (!packed.array) {
    const text = atob(packed.bytes);
    const bytes = new Uint8Array(text.length);
    for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
    packed.array = new { f4: Float32Array, i1: Int8Array, i4: Int32Array }[packed.type](bytes.buffer);
  }
  return packed.array;
}

function figure(stored, digits = 4) {
  if (stored === null || Number.isNaN(stored)) return "none";
  const value = { inf: Infinity, "-inf": -Infinity }[stored] ?? stored;
  return String(Number(value.toPrecision(digits))).replace("Infinity", "∞");
}

const whole = (count) => count.toLocaleString("en-GB");

function showTip(x, y, lines) {
  const tip = byId("tip");
  tip.replaceChildren(...lines.map((line) => element("div", {}, ...[line].flat())));
  Object.assign(tip.style, { left: 0, top: 0 });
  tip.hidden = false;
  const { width, height } = tip.getBoundingClientRect();
  tip.style.left = `${Math.max(4, Math.min(x + 14, document.documentElement.clientWidth - width - 4))}px`;
  tip.style.top = `${y + height + 24 > innerHeight ? y - height - 14 : y + 16}px`;
}

const hideTip = () => (byId("tip").hidden = true);
addEventListener("scroll", hideTip);

function onNewWidth(watched, redraw) {
  let width = watched.clientWidth;
  new ResizeObserver(() => {
    if (watched.clientWidth !== width) requestAnimationFrame(redraw);
    width = watched.clientWidth;
  }).observe(watched);
}
