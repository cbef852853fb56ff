// Why an equivalence would make a class unsatisfiable, found in the graph that repair works on.
//
// A node is an entity in a role: the class itself, the things that have a property, or its values.

const MOST_CONFLICTS = 3;
const ROLE_WORDS = ["", "whatever has ", "any value of "];

class Theory {
  #up = new Map();
  #down = new Map();
  #groupsOf = new Map();
  #members = new Map();
  #roles;
  #targetNumbers;
  /** By its number in the graph, an entity; or two, if both ontologies have its IRI. */
  #entities = new Map();

  constructor({ edges, disjoint, roles, targetNumbers }) {
    this.#roles = roles;
    this.#targetNumbers = unpack(targetNumbers);
    forEachRow(edges, (child, parent) => {
      append(this.#up, child, parent);
      append(this.#down, parent, child);
    });
    forEachRow(disjoint, (group, node) => {
      append(this.#groupsOf, node, group);
      append(this.#members, group, node);
    });
    for (const side of SIDES)
      for (const entity of ontologies[side].entities) append(this.#entities, this.#node(entity, 0), entity);
  }

  /** Each is {unsatisfiable, disjoint: [one, other], mappings}, in words but for the other mappings involved. */
  conflictsOf(pair, decisions) {
    const conflicts = [];
    const ignored = new Set([pair]);
    const holds = (mapping) => !ignored.has(mapping) && decisions.holds(mapping);
    for (const role of this.#sharedRoles(pair)) {
      const ends = [this.#node(pair.source, role), this.#node(pair.target, role)];
      while (conflicts.length < MOST_CONFLICTS) {
        const conflict = this.#clash(ends[0], ends[1], holds) ?? this.#clash(ends[1], ends[0], holds);
        if (!conflict) break;
        conflicts.push(conflict);
        if (!conflict.mappings.length) return conflicts;
        ignored.add(
          conflict.mappings.reduce((one, other) => (other.confidence < one.confidence ? other : one)),
        );
      }
    }
    return conflicts;
  }

  /** A node under `own` that is, or is under, the opposite of something that it would inherit from `partner`. */
  #clash(own, partner, holds) {
    const inherited = this.#walk([own], this.#up, holds);
    const gained = this.#walk([partner], this.#up, holds);
    const gainedByGroup = new Map();
    for (const node of gained.keys())
      if (!inherited.has(node))
        for (const group of this.#groupsOf.get(node) ?? []) gainedByGroup.set(group, node);
    if (!gainedByGroup.size) return null;
    const below = this.#walk([own], this.#down, holds);
    const above = this.#walk(below.keys(), this.#up, holds);
    for (const node of above.keys()) {
      const opposites = (this.#groupsOf.get(node) ?? []).map((group) => gainedByGroup.get(group));
      const opposite = opposites.find((other) => other !== undefined && other !== node);
      if (opposite === undefined) continue;
      const upward = trail(above, node);
      // What is unsatisfiable without this pair does not count.
      if (this.#walk([upward.start], this.#up, holds).has(opposite)) continue;
      const trails = [upward, trail(below, upward.start), trail(gained, opposite)];
      return {
        unsatisfiable: this.#inWords(upward.start),
        disjoint: [node, opposite].map((each) => this.#inWords(each)),
        mappings: [...new Set(trails.flatMap(({ mappings }) => mappings))],
      };
    }
    return null;
  }

  /** Every node that is reached, nearest first, with the step that led to it. */
  #walk(starts, edges, holds) {
    const reached = new Map(Array.from(starts, (node) => [node, null]));
    for (const from of reached.keys()) {
      for (const next of edges.get(from) ?? []) if (!reached.has(next)) reached.set(next, { from });
      const role = from % this.#roles.length;
      for (const entity of this.#entities.get(from - role))
        for (const [partner, mapping] of entity.pairs) {
          if (!holds(mapping) || !this.#sharedRoles(mapping).includes(role)) continue;
          const next = this.#node(partner, role);
          if (!reached.has(next)) reached.set(next, { from, mapping });
        }
    }
    return reached;
  }

  #sharedRoles({ source, target }) {
    return [...this.#roles.keys()].filter((role) => source.kinds & target.kinds & this.#roles[role]);
  }

  #node(entity, role) {
    return (
      (entity.side === "source" ? entity.number : this.#targetNumbers[entity.number]) * this.#roles.length +
      role
    );
  }

  #inWords(node) {
    const role = node % this.#roles.length;
    return `${ROLE_WORDS[role]}“${this.#entities.get(node - role)[0].label}”`;
  }
}

/** Where the walk that reached a node started, and the mappings that it crossed. */
function trail(reached, node) {
  const mappings = [];
  let start = node;
  for (let step; (step = reached.get(start)); start = step.from)
    if (step.mapping) mappings.push(step.mapping);
  return { start, mappings };
}

const theory = data.theory && new Theory(data.theory);
