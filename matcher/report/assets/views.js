// The lists of pairs, and the filter that applies to all of them.

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const QUEUE = "To review";
const EVERYTHING = "Everything";

class Filter {
  words = [];
  low = 0;
  high = 1;

  get isOn() {
    return this.words.length > 0 || this.hasRange;
  }

  get hasRange() {
    return this.low > 0 || this.high < 1;
  }

  /** The range has its lower end, and its upper end only if that is 1. */
  apply(pairs) {
    const inRange = ({ confidence }) => confidence >= this.low && (confidence < this.high || this.high >= 1);
    const isNamed = (pair) =>
      this.words.every((word) => mentions(pair.source, word) || mentions(pair.target, word));
    return this.isOn
      ? pairs.filter((pair) => (!this.hasRange || inRange(leadOf(pair))) && isNamed(pair))
      : pairs;
  }
}

class Views {
  filter = new Filter();
  /** The pairs that the latest scores brought into the alignment, or took out of it. */
  changed = [];
  #decisions;
  #store;
  #byScores;
  #members = new Map();
  #sorting = new Map();

  constructor(decisions, store) {
    this.#decisions = decisions;
    this.#store = store;
    this.followScores();
  }

  get names() {
    return [...this.#members.keys()];
  }

  /** The members of a list that pass the filter, in no order. */
  members(name) {
    const list = this.#members.get(name) ?? { all: [] };
    return (list.filtered ??= this.filter.apply(list.all));
  }

  followScores() {
    const isMapped = (entity) => [...entity.pairs.values()].some((pair) => pair.relation);
    const unmapped = (side) => ontologies[side].entities.filter((entity) => !isMapped(entity)).map(alone);
    this.#byScores = [...scores.lists, ...SIDES.map((side) => [`Unmapped in ${side}`, unmapped(side)])];
    this.#members = new Map(this.#byScores.map(([name, all]) => [name, { all }]));
    if (this.changed.length) this.#members.set("Changed", { all: this.changed });
    this.followDecisions();
  }

  followDecisions() {
    const decided = this.#decisions.pairs();
    const disputed = [...this.#store.disputes.keys()];
    const byScores = this.#byScores;
    let everything;
    this.#members.set("Decided", { all: decided });
    if (disputed.length) this.#members.set("Disputed", { all: disputed });
    else this.#members.delete("Disputed");
    this.#members.set(EVERYTHING, {
      get all() {
        return (everything ??= [...new Set([...byScores.flatMap(([, pairs]) => pairs), ...decided])]);
      },
    });
  }

  followFilter() {
    for (const list of this.#members.values()) list.filtered = null;
  }

  /** {column, order}. Mappings open with the most doubtful; what was left out, with the most promising. */
  sortingOf(name) {
    if (this.#sorting.has(name)) return this.#sorting.get(name);
    if (name === QUEUE) return { column: "", order: 1 };
    if (scores.lists.has(name))
      return { column: "confidence", order: scores.lists.get(name)[0]?.relation ? 1 : -1 };
    return { column: name.endsWith("target") ? "target" : "source", order: 1 };
  }

  /** A third click on a column's title restores the list's own order. */
  sortBy(name, column) {
    const before = this.sortingOf(name);
    if (name === QUEUE && before.column === column && before.order < 0) this.#sorting.delete(name);
    else this.#sorting.set(name, { column, order: before.column === column ? -before.order : 1 });
  }

  sorted(name) {
    const { column, order } = this.sortingOf(name);
    const label = (pair) => pair[column].label || pair[OTHER_SIDE[column]].label;
    const byText = (textOf) => (one, other) => collator.compare(textOf(one), textOf(other));
    const compare = {
      decision: byText((pair) => this.#decisions.of(pair).verdict),
      source: byText(label),
      target: byText(label),
      confidence: (one, other) => leadOf(one).confidence - leadOf(other).confidence,
    }[column];
    return compare
      ? this.members(name).toSorted((one, other) => order * compare(one, other))
      : this.members(name);
  }
}
