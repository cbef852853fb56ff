// The table. Only the rows in sight exist, so its length costs nothing.

const ROW_HEIGHT = 32;
const SPARE_ROWS = 10;

class PairList {
  pairs = [];
  place = 0;
  #box = byId("list");
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.#box);
  }

  get current() {
    return this.pairs[this.place];
  }

  get rowsInSight() {
    return Math.floor(this.#box.clientHeight / ROW_HEIGHT);
  }

  moveTo(place) {
    this.place = Math.max(Math.min(place, this.pairs.length - 1), 0);
    byId("rows").style.height = `${this.pairs.length * ROW_HEIGHT}px`;
    const top = this.place * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - this.#box.clientHeight;
    this.#box.scrollTop = Math.min(Math.max(this.#box.scrollTop, lowest), top - ROW_HEIGHT);
  }

  draw() {
    const first = Math.max(Math.floor(this.#box.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const rows = this.pairs
      .slice(first, first + this.rowsInSight + 2 * SPARE_ROWS)
      .map((pair, offset) => this.#row(pair, first + offset));
    byId("rows").style.height = `${this.pairs.length * ROW_HEIGHT}px`;
    byId("rows").style.paddingTop = `${first * ROW_HEIGHT}px`;
    byId("rows").replaceChildren(...(rows.length ? rows : [element("p.faint", "Nothing to show here.")]));
    this.#box.setAttribute("aria-activedescendant", `row-${this.place}`);
  }

  #row(pair, place) {
    const lone = loneEntity(pair);
    const lead = leadOf(pair);
    const partners = () => {
      const accepted = decisions.acceptedOf(lone).map((each) => `✓ ${partnerIn(each, lone).label}`);
      return accepted.join(", ") || (lead === pair ? "no candidate" : `best: ${partnerIn(lead, lone).label}`);
    };
    const name = ({ label, isNothing }) =>
      isNothing
        ? element("span.clipped.faint", { dir: "auto" }, partners())
        : element("span.clipped", { title: label, dir: "auto" }, label);
    const bar = element(pair.relation ? "i.in" : "i.out", {
      style: { width: `${100 * Math.max(lead.confidence, 0)}%` },
    });
    return element(
      "div.row",
      {
        id: `row-${place}`,
        role: "option",
        ariaSelected: place === this.place,
        onclick: () => this.#onChoose(place),
      },
      verdictMark(pair),
      name(pair.source),
      name(pair.target),
      element("span.meter", element("span.number", formatConfidence(lead)), bar),
    );
  }
}

/** The curator's verdict; or else the input's, or a relation of the alignment that is no equivalence. */
function verdictMark(pair) {
  const { verdict, curated } = decisions.of(pair);
  if (curated) {
    const { mark, tone } = VERDICTS[verdict];
    return element(`span.verdict.${store.isUnconfirmed(pair) ? "unconfirmed" : tone}`, mark);
  }
  if (verdict) return element("span.verdict.faint", { title: `${verdict}, by the input alignment` }, "given");
  return element("span.verdict.faint", pair.relation !== "=" && VERDICT_BY_RELATION[pair.relation]);
}
