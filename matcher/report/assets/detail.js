// Everything about the pair on show: its outcome, both entities, the evidence and the other candidates.

const MOST_NAMES = 12;
const IN_THE_ALIGNMENT = {
  "=": "In the alignment",
  "<": "The target is broader",
  ">": "The target is narrower",
  "~": "Mapped as related",
};

function drawDetail(pair) {
  byId("outcome").hidden = !pair;
  if (!pair) return redraw(byId("facts"), element("p.faint.empty", "No pair is selected."));
  drawOutcome(pair);
  const lone = loneEntity(pair);
  const entities = lone ? [lone] : [pair.source, pair.target];
  const candidates = entities.map((entity) => candidatesOf(entity, pair));
  const lists = entities.map((entity, number) =>
    candidateList(entity, candidates[number], number && candidates[0].length),
  );
  const cards = entities.map((entity) => entityCard(entity));
  const trees = entities.map((entity) => element("div", hierarchyOf(entity, partnerIn(pair, entity))));
  if (lone)
    return redraw(byId("facts"), disputeOn(pair), element("div.sides", element("div", cards, trees), lists));
  redraw(
    byId("facts"),
    disputeOn(pair),
    collisionsOf(pair),
    element("div.sides", cards, trees),
    pair.place >= 0 && evidenceOn(pair),
    element("div.sides", lists),
  );
}

/** The controls are only ever updated, so that they keep the focus and the place under the pointer. */
function drawOutcome(pair) {
  const { verdict, curated, row } = decisions.of(pair);
  const lone = loneEntity(pair);
  const [heading, reason] = lone ? outcomeOfEntity(lone) : outcomeOfPair(pair);
  setText("confidence", lone ? "" : formatConfidence(pair));
  setText("heading", heading);
  setText("reason", sentence(reason));
  byId("reason").title = sentence(reason);
  byId("back").hidden = !state.inspected;
  const acceptance = decisions.acceptanceOf(pair);
  setText("exact", acceptance === "exact" ? "Accept" : "Exact");
  for (const button of byId("verdicts").children) {
    const own = button.dataset.verdict;
    button.lastChild.textContent = own === acceptance ? "a" : button.dataset.key;
    button.classList.toggle("proposed", own === acceptance && own !== "exact");
    button.ariaPressed =
      own === "unmatched"
        ? decisions.of(alone(lone ?? pair.source)).verdict === own
        : curated && verdict === own;
    button.disabled = Boolean(lone) && own !== "unmatched";
  }
  const comment = byId("comment");
  if (comment.pair !== pair || document.activeElement !== comment) comment.value = decisions.commentOn(pair);
  comment.pair = pair;
  const by = curated
    ? [row.author_label || row.author_id, row.mapping_date]
    : [verdict && `given as ${verdict}; not curated`];
  setText("credit", by.filter(Boolean).join(", "));
}

function outcomeOfPair(pair) {
  const gone = SIDES.find((side) => pair[side].number < 0);
  if (gone)
    return [
      "Not in this run",
      `the ${gone} does not have this entity; the decision from an earlier run is kept`,
    ];
  if (pair.place < 0) return ["Left out", "it was not among the leading candidates"];
  return [IN_THE_ALIGNMENT[pair.relation] ?? "Left out", reasonInWords(pair)];
}

/** To the matcher, the decisions of a workbench are one more input alignment. */
function reasonInWords(pair) {
  const isDecided = (each) => decisions.of(each).verdict;
  const isFromFile = data.server && [pair, alone(pair.source), alone(pair.target)].some(isDecided);
  return isFromFile ? reasonOf(pair).replace("the input alignment", "the decisions file") : reasonOf(pair);
}

function outcomeOfEntity(entity) {
  const partners = decisions.mappingsOf(entity).map((pair) => `“${partnerIn(pair, entity).label}”`);
  if (partners.length) return ["Mapped", `its partner is ${partners.join(" and ")}`];
  const [best] = candidatesOf(entity).filter((pair) => pair.confidence !== UNSCORED);
  if (decisions.of(alone(entity)).verdict) return ["Unmapped", "it was decided that no match exists"];
  if (entity.exclusion) return ["Unmapped", entity.exclusion];
  if (!best) return ["Unmapped", `no candidate was found in the ${OTHER_SIDE[entity.side]}`];
  if (best.relation)
    return ["No exact match", `“${partnerIn(best, entity).label}” is mapped as related to it`];
  const why = decisions.of(best).curated ? "it was decided against" : reasonInWords(best);
  return ["Unmapped", `its best candidate, “${partnerIn(best, entity).label}”, was left out: ${why}`];
}

function disputeOn(pair) {
  const dispute = store.disputes.get(pair);
  const says = (rows) => decisionOf(rows).verdict || "no decision";
  return (
    dispute &&
    element(
      "div.conflict",
      `The input file has: ${says(dispute.file)}. This browser has: ${says(dispute.browser)}.`,
    )
  );
}

function entityCard(entity) {
  const facts = new Map();
  for (const [name, value] of entity.links) append(facts, name, value);
  const entries = [["Also called", entity.synonyms], ...facts].filter(([, values]) => values.length);
  return element(
    "article",
    element("h3.clipped", ontologies[entity.side].name),
    element("h2", { dir: "auto" }, breakable(entity.label)),
    element("p.iri", entity.iri),
    element(
      "div.description",
      element("p", { dir: "auto" }, entity.definition),
      element(
        "dl",
        entries.map(([name, values]) => element("div", element("dt", name), listing(values))),
      ),
    ),
  );
}

const breakable = (label) => label.split(/(?<=_)/).map((part) => [part, element("wbr")]);

function listing(values) {
  const node = element("dd", values.slice(0, MOST_NAMES).join(" · "));
  const onclick = () => redraw(node, values.join(" · "));
  if (values.length > MOST_NAMES)
    node.append(" ", element("button.link", { onclick }, `${formatCount(values.length - MOST_NAMES)} more`));
  return node;
}

/** The entity's best pairs besides the one on show, and any others that have a verdict. */
function candidatesOf(entity, shown) {
  const others = [...entity.pairs.values()].filter((pair) => pair !== shown && !loneEntity(pair));
  return others
    .sort((one, other) => other.confidence - one.confidence)
    .filter(
      (pair, rank) => (rank < scores.runnersUp && pair.confidence !== UNSCORED) || decisions.of(pair).verdict,
    );
}

function candidateList(entity, candidates, before) {
  const buttons = candidates.map((pair, number) =>
    element(
      "button.runner",
      { title: partnerIn(pair, entity).iri, onclick: () => inspect(pair) },
      element("kbd", String(before + number + 1)),
      element("span.clipped", { dir: "auto" }, partnerIn(pair, entity).label),
      !decisions.of(pair).verdict && pair.relation === "="
        ? element("span.verdict.faint", "mapped")
        : verdictMark(pair),
      element("span.number", formatConfidence(pair)),
    ),
  );
  const isAlone = loneEntity(shown());
  const key = isAlone || entity.side === "source" ? "f" : "⇧f";
  return element(
    "div.candidates",
    element("h3.clipped", `${isAlone ? "Candidates" : "Runners-up"} for the ${entity.side}`),
    buttons,
    element(
      "p",
      element(
        "button.link",
        { onclick: () => partnerFinder.open(entity) },
        `Search the ${OTHER_SIDE[entity.side]} `,
        element("kbd", key),
      ),
      !isAlone && element("button.link", { onclick: () => inspect(alone(entity)) }, "View it alone"),
    ),
  );
}
