// Building the page. Text from the ontologies only ever becomes text nodes.

const byId = (id) => document.getElementById(id);
const formatCount = (count) => count.toLocaleString("en");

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
  node.append(...children.flat().filter(Boolean));
  return node;
}
