// The curator's decisions: those of the input alignment, under those made in this browser.

const VERDICTS = { "=": "accepted", "!=": "rejected", "%": "rejected" };
const RELATIONS = { accepted: "=", rejected: "!=" };

class Decisions {
  #prefix = `twinmap:1:${data.task}:`;
  #earlier = new Map();
  #changes = new Map();
  #undoable = [];
  /** Rows of the input alignment that are no decision, such as a broader match. */
  #others = [];
  unsaved = false;

  constructor(onChangeElsewhere) {
    for (const row of data.earlier) {
      if (VERDICTS[row.relation]) this.#earlier.set(pairOf(row), row);
      else this.#others.push(row);
    }
    this.#storing(() => Object.entries(localStorage).forEach(([key, value]) => this.#load(key, value)));
    addEventListener("storage", (event) => {
      this.#load(event.key ?? "", event.newValue);
      onChangeElsewhere();
    });
  }

  /** "accepted", "rejected" or "". */
  of(pair) {
    return VERDICTS[this.#row(pair)?.relation] ?? "";
  }

  set(pair, verdict) {
    this.#undoable.push([pair, this.of(pair)]);
    this.#write(pair, verdict);
  }

  /** Take back the last decision, and return its pair. */
  undo() {
    const [pair, verdict] = this.#undoable.pop() ?? [];
    if (pair) this.#write(pair, verdict);
    return pair;
  }

  pairs() {
    return [...new Set([...this.#earlier.keys(), ...this.#changes.keys()])].filter((pair) => this.of(pair));
  }

  rows() {
    return [...this.pairs().map((pair) => this.#row(pair)), ...this.#others];
  }

  #row(pair) {
    return this.#changes.get(pair) ?? this.#earlier.get(pair);
  }

  #earlierVerdict(pair) {
    return VERDICTS[this.#earlier.get(pair)?.relation] ?? "";
  }

  #write(pair, verdict) {
    const row = {
      source: pair.source.iri,
      target: pair.target.iri,
      source_label: pair.source.label,
      target_label: pair.target.label,
      relation: RELATIONS[verdict] ?? "",
      replaces: this.#earlierVerdict(pair),
    };
    this.#apply(pair, row);
    // One item for each decision, so that two tabs cannot overwrite each other's work.
    const { source, target, ...rest } = row;
    this.#storing(() =>
      localStorage.setItem(this.#prefix + JSON.stringify([source, target]), JSON.stringify(rest)),
    );
  }

  #load(key, value) {
    if (!key.startsWith(this.#prefix) || !value) return;
    const [source, target] = JSON.parse(key.slice(this.#prefix.length));
    const row = { source, target, ...JSON.parse(value) };
    this.#apply(pairOf(row), row);
  }

  /** A change holds only while the input alignment says what it said then: a newer file wins. */
  #apply(pair, row) {
    const earlier = this.#earlierVerdict(pair);
    if (row.replaces === earlier && (VERDICTS[row.relation] ?? "") !== earlier) this.#changes.set(pair, row);
    else this.#changes.delete(pair);
  }

  #storing(action) {
    try {
      action();
    } catch {
      this.unsaved = true;
    }
  }
}
