// What speaks for and against a pair: the evidence, and what accepting it would collide with.

const LEAST_WIDEST_EVIDENCE = 4;

function evidenceOn({ place }) {
  const entries = scores.evidence
    .map(([name, values]) => [name, values[place] / scores.evidenceUnits])
    .filter(([, added]) => added)
    .sort((one, other) => other[1] - one[1]);
  const widest = Math.max(LEAST_WIDEST_EVIDENCE, ...entries.map(([, added]) => Math.abs(added)));
  const rows = entries.map(([name, added]) => [
    element("span", name),
    element(
      "span.balance",
      element(added > 0 ? "i.yes" : "i.no", { style: { width: `${(50 * Math.abs(added)) / widest}%` } }),
    ),
    element("span.number", (added > 0 ? "+" : "−") + Math.abs(added).toFixed(2)),
  ]);
  const votes = scores.bases.map(([name, own]) => `Base ${name} ${scores.votes[own[place]]}.`);
  if (scores.columns.seed[place]) votes.push("It was a seed for learning.");
  return [
    element("h3", rows.length ? "Evidence against and for, in log-odds" : "Evidence"),
    element("div.evidence", rows),
    element("p.votes.faint", votes.join(" ")),
  ];
}

/** The rivals and the logical conflicts of a pair, each with the mappings at stake. */
function collisionsOf(pair) {
  const holds = decisions.holds(pair);
  const rivals = holds ? [] : SIDES.flatMap((side) => decisions.mappingsOf(pair[side]));
  const isKnown = SIDES.every((side) => pair[side].number >= 0);
  const conflicts = theory && isKnown ? theory.conflictsOf(pair, decisions) : [];
  const byClash = new Map();
  for (const conflict of conflicts) append(byClash, clashInWords(conflict), conflict.mappings);
  const lines = [...byClash].map(([clash, ways]) =>
    element(
      "p",
      `${holds ? "This mapping makes" : "Accepting would make"} ${clash}. `,
      ways.every((mappings) => mappings.length)
        ? ["It conflicts with ", pairLinks([...new Set(ways.flat())]), `. ${fateOf(ways)}`]
        : "It does so without any other mapping.",
    ),
  );
  const [accepted, open] = [true, false].map((wanted) =>
    rivals.filter((rival) => isAccepted(rival) === wanted),
  );
  if (open.length) lines.push(element("p", "Accepting may displace ", pairLinks(open), "."));
  if (accepted.length)
    lines.push(
      element("p", "Already accepted, and staying until it is rejected: ", pairLinks(accepted), "."),
    );
  return lines.length ? element("div.conflict", lines) : null;
}

const isAccepted = (pair) => decisions.of(pair).verdict === "exact";

function clashInWords({ unsatisfiable, disjoint }) {
  const opposites = disjoint.filter((each) => each !== unsatisfiable);
  const why =
    opposites.length === 1
      ? `under ${opposites[0]}, with which it is disjoint`
      : `under both ${opposites.join(" and ")}, which are disjoint`;
  return `${unsatisfiable} unsatisfiable, by putting it ${why}`;
}

/** `ways` has the mappings of each way to one clash. Repair takes a mapping out of each. */
function fateOf(ways) {
  if (ways.some((mappings) => mappings.every(isAccepted)))
    return "Accepted mappings all stay, so reject one.";
  if (ways.some((mappings) => mappings.length > 1))
    return "At least one of them gives way to an accepted mapping.";
  return `${ways.length === 1 ? "That mapping gives" : "These give"} way to an accepted one.`;
}

function pairLinks(pairs) {
  return pairs.map((pair, number) => [
    number && ", ",
    element("button.link", { onclick: () => inspect(pair) }, pairInWords(pair)),
  ]);
}
