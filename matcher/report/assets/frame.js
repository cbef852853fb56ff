// The page around the list and the pair: the heading, the status, the overview and the tabs.

function drawHeading() {
  const names = SIDES.map((side) => ontologies[side].name).join(" ↔ ");
  const facts = SIDES.map((side) => {
    const { iri, version, entities } = ontologies[side];
    return `${[iri, version].filter(Boolean).join(" ") || ontologies[side].name} (${formatCount(entities.length)})`;
  });
  const written =
    location.protocol === "file:" && new Date(document.lastModified).toLocaleString("sv").slice(0, -3);
  const origin = data.server ? data.server.file : `report ${data.fingerprint}`;
  setText("names", names);
  setText("identity", [origin, written, facts.join(" ↔ ")].filter(Boolean).join(" · "));
  byId("identity").title = byId("identity").textContent;
  document.title = `${names} · ${origin} · twinmap`;
}

function drawStatus() {
  const tally = { exact: 0, wrong: 0, other: 0 };
  for (const pair of decisions.pairs()) {
    const { verdict } = decisions.of(pair);
    tally[verdict in tally ? verdict : "other"]++;
  }
  const other = tally.other ? `, ${formatCount(tally.other)} other` : "";
  setText("progress", `${formatCount(tally.exact)} accepted, ${formatCount(tally.wrong)} rejected${other}`);
  setText("status", store.status);
  setText("problem", store.problem);
  byId("warning").hidden = !store.problem;
  byId("rescue").hidden = !store.isAtRisk;
  byId("undo").ariaDisabled = !decisions.canUndo;
  const deleted = [...store.deleted.keys()];
  byId("deletion").hidden = !deleted.length;
  setText(
    "deleted",
    `An edit took ${counted(deleted.length, "decision")} out of the file: ${someNamed(deleted, pairInWords)}.`,
  );
  byId("dispute").hidden = !store.disputes.size;
  setText(
    "disputed",
    `This browser and the input file differ on ${counted(store.disputes.size, "decision")}.`,
  );
}

function drawOverview() {
  redraw(
    byId("summary"),
    scores.summary.map((line) => element("li", line)),
  );
  drawHistogram(views.filter, (low, high) => {
    [byId("low").value, byId("high").value] = [low, high];
    followFilter();
  });
}

function drawTabs() {
  const [box, { names }] = [byId("views"), views];
  if (names.join() !== [...box.children].map((tab) => tab.name).join())
    redraw(
      box,
      names.map((name) =>
        element("button", { name, onclick: () => openView(name) }, `${name} `, element("span.faint")),
      ),
    );
  for (const tab of box.children) {
    const isOpen = tab.name === state.view;
    if (isOpen && tab.ariaPressed !== "true") box.scrollLeft = tab.offsetLeft - box.clientWidth / 3;
    tab.ariaPressed = isOpen;
    tab.lastChild.textContent =
      tab.name === EVERYTHING && !views.filter.isOn ? "" : formatCount(views.members(tab.name).length);
  }
  const { column, order } = views.sortingOf(state.view);
  for (const title of byId("columns").children)
    title.dataset.order = title.dataset.sort === column ? order : "";
  setText(
    "count",
    `${formatCount(list.pairs.length && list.place + 1)} of ${formatCount(list.pairs.length)}`,
  );
}
