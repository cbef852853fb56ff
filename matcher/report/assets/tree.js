// An entity among its ancestors, children and siblings, each with what it is mapped to.
// The siblings of an individual tell nothing, so it is shown with those that it is linked to.

const MOST_ANCESTORS = 4;
const MOST_NEIGHBOURS = 4;

/** The entity, and all that following `way` ("parents" or "children") reaches. */
function lineage(entity, way) {
  const found = new Set([entity]);
  for (const each of found) for (const next of each[way]) found.add(next);
  return found;
}

/** `other` is the entity's partner in the pair on show. A neighbour agrees if its partner is as near to that. */
function hierarchyOf(entity, other) {
  if (![entity.parents, entity.children, entity.neighbours].some((near) => near.length)) return null;
  const above = lineage(other, "parents");
  const agreement = {
    ancestor: (partner) => partner !== other && above.has(partner),
    child: (partner) => partner !== other && lineage(partner, "parents").has(other),
    sibling: (partner) => partner.parents.some((parent) => other.parents.includes(parent)),
    linked: (partner) => other.neighbours.includes(partner),
  };
  const path = pathAbove(entity);
  const line = (role, depth) => (neighbour) => neighbourLine(neighbour, depth, agreement[role]);
  const depth = path.length;
  const parent = path.at(-1);
  const siblings = (parent?.children ?? []).filter((each) => each !== entity && !entity.isIndividual);
  return element(
    "ul.tree",
    { ariaLabel: `The hierarchy around ${entity.label}` },
    path.map((ancestor, level) => line("ancestor", level)(ancestor)),
    entity.parents.filter((each) => each !== parent).map(line("ancestor", depth - 1)),
    element("li.own", indented(depth), element("span", { dir: "auto" }, entity.label)),
    someOf(entity.children, line("child", depth + 1), depth + 1, "below it"),
    entity.neighbours.length && element("li.faint", indented(depth), "is linked to"),
    someOf(entity.neighbours, line("linked", depth + 1), depth + 1, "linked to it"),
    someOf(siblings, line("sibling", depth), depth, "beside it"),
  );
}

const indented = (depth) => ({ style: { paddingLeft: `${depth * 0.75}em` } });
const mappedFirst = (entities) => {
  const mapped = new Set(entities.filter((entity) => decisions.mappingsOf(entity).length));
  return [...new Set([...mapped, ...entities])];
};

/** One way up, from the top. Of several parents, it takes a mapped one. */
function pathAbove(entity) {
  const path = [entity];
  while (path.length <= MOST_ANCESTORS) {
    const [parent] = mappedFirst(path[0].parents.filter((each) => !path.includes(each)));
    if (!parent) break;
    path.unshift(parent);
  }
  return path.slice(0, -1);
}

function someOf(entities, line, depth, where) {
  if (entities.length <= MOST_NEIGHBOURS + 1) return mappedFirst(entities).map(line);
  const ordered = mappedFirst(entities);
  const [first, rest] = [ordered.slice(0, MOST_NEIGHBOURS), ordered.slice(MOST_NEIGHBOURS)];
  const onclick = () => {
    const lines = element("ul", rest.map(line));
    more.replaceWith(element("li", lines));
    lines.querySelector("button").focus();
  };
  const more = element(
    "li",
    indented(depth),
    element("button.link.faint", { onclick }, `${formatCount(rest.length)} more ${where}`),
  );
  return [first.map(line), more];
}

function neighbourLine(entity, depth, agrees) {
  const [mapping] = decisions.mappingsOf(entity);
  const partner = mapping && partnerIn(mapping, entity);
  const tone = partner && agrees(partner) ? "yes" : "faint";
  const title = mapping ? pairInWords(mapping) : entity.label;
  return element(
    "li",
    indented(depth),
    element(
      "button.neighbour.clipped",
      { title, onclick: () => inspect(mapping ?? alone(entity)) },
      element("bdi", entity.label),
      partner && element(`span.${tone}`, ` ${tone === "yes" ? "⇔" : "↔"} `, element("bdi", partner.label)),
    ),
  );
}
