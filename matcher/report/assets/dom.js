// Building the page. Text from the ontologies only ever becomes text nodes.

const byId = (id) => document.getElementById(id);
const formatCount = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const sentence = (text) => `${capitalised(text)}.`;

const MOST_NAMED = 2;
const someNamed = (items, nameOf) =>
  items.slice(0, MOST_NAMED).map(nameOf).join(", ") + (items.length > MOST_NAMED ? ", …" : "");

/** `element("p.faint", {title: "…"}, "text", child)`; the properties may be left out. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    const { style, ...properties } = children.shift();
    Object.assign(node, properties);
    Object.assign(node.style, style);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Replace what a box holds. The focus goes to the control that takes its place, or else to the list. */
function redraw(box, ...children) {
  const focused = box.contains(document.activeElement) && document.activeElement;
  box.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (!focused) return;
  const same = [...box.querySelectorAll("button")].find((button) => button.isEqualNode(focused));
  (same ?? byId("list")).focus({ preventScroll: true });
}

/** Leave equal text alone, or a screen reader would announce it again. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
