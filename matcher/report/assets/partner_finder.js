// The dialog in which an entity gets a partner from anywhere in the other ontology.

const MOST_FOUND = 50;

class PartnerFinder {
  #entity;
  #found = [];
  #place = 0;
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    byId("partner-search").oninput = () => this.#search();
    byId("partner-search").onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !(step || event.key === "Enter")) return;
      event.preventDefault();
      if (step) this.#draw(this.#place + step);
      else this.#choose(this.#found[this.#place]);
    };
  }

  open(entity) {
    this.#entity = entity;
    setText("finder-title", `A partner for “${entity.label}” in ${ontologies[OTHER_SIDE[entity.side]].name}`);
    byId("partner-search").value = entity.label;
    byId("finder").showModal();
    byId("partner-search").select();
    this.#search();
  }

  #search() {
    const found = searchOntology(ontologies[OTHER_SIDE[this.#entity.side]], byId("partner-search").value);
    this.#found = found.slice(0, MOST_FOUND);
    const more = found.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${formatCount(found.length)}.` : "";
    setText("finder-note", found.length ? more : "Nothing has all these words. Try fewer, or another name.");
    this.#draw(0);
  }

  #draw(place) {
    this.#place = Math.max(Math.min(place, this.#found.length - 1), 0);
    const options = this.#found.map((entity, number) => {
      const facts = [
        ...entity.parents.slice(0, 1).map((parent) => `under ${parent.label}`),
        ...decisions.mappingsOf(entity).map((pair) => `↔ ${partnerIn(pair, entity).label}`),
        entity.exclusion || entity.definition || entity.iri,
      ];
      return element(
        "li",
        {
          id: `found-${number}`,
          role: "option",
          ariaSelected: number === this.#place,
          onclick: () => this.#choose(entity),
        },
        element("b", { dir: "auto" }, entity.label),
        element("p.clipped.faint", facts.join(" · ")),
      );
    });
    byId("found").replaceChildren(...options);
    byId("partner-search").setAttribute("aria-activedescendant", `found-${this.#place}`);
    options[this.#place]?.scrollIntoView({ block: "nearest" });
  }

  #choose(partner) {
    if (!partner) return;
    byId("finder").close();
    byId("list").focus({ preventScroll: true });
    this.#onChoose(pairOf(this.#entity, partner));
  }
}
