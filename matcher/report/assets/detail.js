// Everything about one pair: the outcome, both entities, the evidence and the runners-up.

const MOST_NAMES = 12;
const SIDES = ["source", "target"];

function drawDetail(pair, decisions, actions) {
  if (!pair) return byId("detail").replaceChildren(element("p.faint", "No pair is selected."));
  const rivals = SIDES.map((side) => runnersUp(pair, side));
  byId("detail").replaceChildren(
    outcome(pair, decisions.of(pair), actions),
    element(
      "div.sides",
      SIDES.map((side, number) => entityCard(pair[side], data.names[number])),
    ),
    ...(pair.place < 0 ? [] : evidence(pair.place)),
    element(
      "div.sides",
      SIDES.map((side, number) => {
        const other = SIDES[1 - number];
        const first = number ? rivals[0].length : 0;
        const buttons = rivals[number].map((rival, place) =>
          runner(rival, rival[other], first + place, decisions, actions),
        );
        return element(
          "div",
          element("h3", `Runners-up for the ${side}`),
          buttons.length ? buttons : element("p.faint", "None"),
        );
      }),
    ),
  );
}

function outcome(pair, verdict, actions) {
  const reason = data.reasons[data.pairs.reason[pair.place]] ?? "a decision from an earlier run";
  const button = (name, text, key) =>
    element(
      `button.${name}`,
      { ariaPressed: verdict === name, onclick: () => actions.decide(verdict === name ? "" : name) },
      text,
      element("kbd", key),
    );
  const back = element("button.back", { onclick: actions.back }, "Back to the list ", element("kbd", "Esc"));
  const heading = pair.place < 0 ? "Not on this page" : pair.mapped ? "In the alignment" : "Left out";
  return element(
    "div.outcome",
    element("b", { title: "Confidence" }, formatConfidence(pair)),
    element("strong", heading),
    button("accepted", "Accept ", "a"),
    button("rejected", "Reject ", "r"),
    element("p.faint", `${reason[0].toUpperCase()}${reason.slice(1)}.`, actions.back && back),
  );
}

function entityCard(entity, file) {
  const facts = new Map();
  for (const [name, value] of entity.links) (facts.get(name) ?? facts.set(name, []).get(name)).push(value);
  const entries = [["Also called", entity.synonyms], ["Parents", entity.parents], ...facts];
  return element(
    "article",
    element("h3.clipped", file),
    element("h2", { dir: "auto" }, breakable(entity.label)),
    element("p.iri", entity.iri),
    element("p", { dir: "auto" }, entity.definition),
    element(
      "dl",
      entries
        .filter(([, values]) => values.length)
        .map(([name, values]) => element("div", element("dt", name), listing(values))),
    ),
  );
}

const breakable = (label) => label.split(/(?<=_)/).flatMap((part) => [part, element("wbr")]);

function listing(values) {
  const node = element("dd", values.slice(0, MOST_NAMES).join(" · "));
  const onclick = () => node.replaceChildren(values.join(" · "));
  if (values.length > MOST_NAMES)
    node.append(" ", element("button", { onclick }, `${formatCount(values.length - MOST_NAMES)} more`));
  return node;
}

function evidence(place) {
  const entries = data.evidence.map(([name, values]) => [name, values[place]]).filter(([, added]) => added);
  entries.sort((one, other) => other[1] - one[1]);
  const widest = Math.max(4, ...entries.map(([, added]) => Math.abs(added)));
  const rows = entries.flatMap(([name, added]) => [
    element("span", name),
    element(
      "span.balance",
      element(added > 0 ? "i.accepted" : "i.rejected", {
        style: { width: `${(50 * Math.abs(added)) / widest}%` },
      }),
    ),
    element("span.number", (added > 0 ? "+" : "−") + Math.abs(added).toFixed(2)),
  ]);
  const votes = data.bases.map(([name, own]) => `Base ${name} ${data.votes[own[place]]}.`);
  if (data.pairs.seed[place]) votes.push("It was a seed for learning.");
  return [
    element("h3", rows.length ? "Evidence against and for, in log-odds" : "Evidence"),
    element("div.evidence", rows),
    element("div.votes.faint", votes.join(" ")),
  ];
}

function runner(rival, entity, number, decisions, actions) {
  return element(
    "button.runner",
    { title: entity.iri, onclick: () => actions.inspect(rival) },
    element("kbd", String(number + 1)),
    element("span.clipped", entity.label),
    decisions.of(rival)
      ? verdictMark(decisions.of(rival))
      : rival.mapped && element("span.verdict.faint", "mapped"),
    element("span.number", formatConfidence(rival)),
  );
}
