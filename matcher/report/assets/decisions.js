// The curator's decisions and their undoing, whichever store keeps the rows.
//
// A store has `rows`, a Map from each pair to its SSSOM rows, and `write(changes)`, which takes such a Map.

class Decisions {
  #store;
  #undoable = [];
  #read = new WeakMap();
  /** Comments that wait for their pair's verdict. */
  #drafts = new Map();
  author = "";

  constructor(store) {
    this.#store = store;
  }

  /** {verdict, curated, row}. A verdict that is not curated came with the input, as a matcher's output does. */
  of(pair) {
    const rows = this.#store.rows.get(pair);
    if (!rows) return UNDECIDED;
    if (!this.#read.has(rows)) this.#read.set(rows, decisionOf(rows));
    return this.#read.get(rows);
  }

  /** The pairs that a curator has decided. */
  pairs() {
    return [...this.#store.rows.keys()].filter((pair) => this.of(pair).curated);
  }

  /** Whether a pair is an equivalence, by its verdict or else by the scores. */
  holds(pair) {
    const { verdict } = this.of(pair);
    if (verdict) return verdict === "exact";
    return pair.relation === "=" && !SIDES.some((side) => this.#isUnmatched(pair[side]));
  }

  mappingsOf(entity) {
    return [...entity.pairs.values()].filter((pair) => this.holds(pair));
  }

  acceptedOf(entity) {
    return [...entity.pairs.values()].filter((pair) => this.of(pair).verdict === "exact");
  }

  /** Whether no verdict, on it or on one of its entities, has settled it. */
  isOpen(pair) {
    const isSettled = (entity) =>
      !entity.isNothing && (this.#isUnmatched(entity) || this.acceptedOf(entity).length);
    return !this.of(pair).curated && !isSettled(pair.source) && !isSettled(pair.target);
  }

  commentOn(pair) {
    return this.#drafts.get(pair) ?? this.of(pair).row.comment ?? "";
  }

  /** What accepting a pair comes to: one that is proposed as broader must not become exact unawares. */
  acceptanceOf(pair) {
    return (!this.of(pair).curated && proposalFor(pair)) || "exact";
  }

  /** Take [pair, verdict] entries as one step; "" clears. Returns the pairs whose contrary verdict it cleared. */
  decide(verdicts) {
    const cleared = verdicts.flatMap(([pair, verdict]) => this.#contradicted(pair, verdict));
    const all = [...verdicts, ...cleared.map((pair) => [pair, ""])];
    this.apply(new Map(all.map(([pair, verdict]) => [pair, this.#rowsFor(pair, verdict)])));
    for (const [pair, verdict] of verdicts) if (verdict) this.#drafts.delete(pair);
    return cleared;
  }

  comment(pair, comment) {
    const { curated, row } = this.of(pair);
    if (comment === this.commentOn(pair)) return;
    if (!curated) return void this.#drafts.set(pair, comment);
    this.apply(
      new Map([[pair, this.#rowsOf(pair).map((each) => (each === row ? { ...row, comment } : each))]]),
    );
  }

  /** Replace the rows of any pairs, as one step. */
  apply(changes, ...more) {
    if (!changes.size) return;
    this.#undoable.push(new Map([...changes.keys()].map((pair) => [pair, this.#rowsOf(pair)])));
    this.#store.write(changes, ...more);
  }

  get canUndo() {
    return this.#undoable.length > 0;
  }

  /** Take back the last step, and return its pairs. */
  undo() {
    const before = this.#undoable.pop() ?? new Map();
    this.#store.write(before);
    return [...before.keys()];
  }

  #rowsOf(pair) {
    return this.#store.rows.get(pair) ?? [];
  }

  #isUnmatched(entity) {
    return this.of(entity.pairs.get(ontologies[OTHER_SIDE[entity.side]].nothing)).verdict === "unmatched";
  }

  /** An entity cannot both have an exact match and have none. */
  #contradicted(pair, verdict) {
    if (verdict === "unmatched") return this.acceptedOf(loneEntity(pair));
    const entities = verdict === "exact" ? [pair.source, pair.target] : [];
    return entities.filter((entity) => this.#isUnmatched(entity)).map(alone);
  }

  /** Rows that agree with the verdict, such as a second curator's, stay; so do those that state none. */
  #rowsFor(pair, verdict) {
    const earlier = this.of(pair);
    const rows = this.#rowsOf(pair);
    if (earlier.curated && earlier.verdict === verdict) return rows;
    const kept = rows.filter((row) => row !== earlier.row && ["", verdict].includes(verdictOfRow(row)));
    if (!verdict) return kept;
    const draft = this.#drafts.has(pair) && { comment: this.#drafts.get(pair) };
    return [{ ...rowFor(pair, verdict, earlier.row), ...signature(this.author), ...draft }, ...kept];
  }
}
