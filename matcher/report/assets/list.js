// The table. Only the rows in sight exist, so its length costs nothing.

const ROW_HEIGHT = 32;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

class PairList {
  pairs = [];
  place = 0;
  #box = byId("list");

  constructor(decisions, onChoose) {
    this.decisions = decisions;
    this.onChoose = onChoose;
    this.#box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.#box);
  }

  get current() {
    return this.pairs[this.place];
  }

  get rowsInSight() {
    return Math.floor(this.#box.clientHeight / ROW_HEIGHT);
  }

  /** Show those of `pairs` that have every word of the query, and lie in the band if there is one. */
  fill(pairs, { query, band, sort, order }) {
    const words = fold(query).split(/\s+/).filter(Boolean);
    const wanted = (pair) =>
      (band === null || bandOf(pair) === band) &&
      words.every((word) => mentions(pair.source, word) || mentions(pair.target, word));
    const compare = {
      decision: (one, other) => collator.compare(this.decisions.of(one), this.decisions.of(other)),
      source: (one, other) => collator.compare(one.source.label, other.source.label),
      target: (one, other) => collator.compare(one.target.label, other.target.label),
      confidence: (one, other) => one.confidence - other.confidence,
    }[sort];
    this.pairs = pairs.filter(wanted).sort((one, other) => order * compare(one, other));
    this.moveTo(0);
  }

  moveTo(place) {
    this.place = Math.max(Math.min(place, this.pairs.length - 1), 0);
    byId("rows").style.height = `${this.pairs.length * ROW_HEIGHT}px`;
    const top = this.place * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - this.#box.clientHeight;
    this.#box.scrollTop = Math.min(Math.max(this.#box.scrollTop, lowest), top - ROW_HEIGHT);
  }

  draw() {
    const first = Math.max(Math.floor(this.#box.scrollTop / ROW_HEIGHT) - 10, 0);
    const rows = this.pairs
      .slice(first, first + this.rowsInSight + 22)
      .map((pair, offset) => this.#row(pair, first + offset));
    byId("rows").style.paddingTop = `${first * ROW_HEIGHT}px`;
    byId("rows").replaceChildren(...(rows.length ? rows : [element("p.faint", "Nothing to show here.")]));
    this.#box.setAttribute("aria-activedescendant", `row-${this.place}`);
  }

  #row(pair, place) {
    const label = ({ label }) => element("span.clipped", { title: label, dir: "auto" }, label);
    const bar = element(pair.mapped ? "i.in" : "i.out", {
      style: { width: `${100 * Math.max(pair.confidence, 0)}%` },
    });
    const properties = { id: `row-${place}`, role: "option", ariaSelected: place === this.place };
    return element(
      "div.row",
      { ...properties, onclick: () => this.onChoose(place) },
      verdictMark(this.decisions.of(pair)),
      label(pair.source),
      label(pair.target),
      element("span.meter", element("span.number", formatConfidence(pair)), bar),
    );
  }
}

function verdictMark(verdict) {
  if (!verdict) return element("span");
  return element(`span.verdict.${verdict}`, `${verdict === "accepted" ? "✓" : "✗"} ${verdict}`);
}
