// The state of the review, and what the curator's actions and the server's news do to it.

loadScores(data.scores);
const store = data.server
  ? new ServerStore({ onChange: followChange, onScores: followScores })
  : new BrowserStore(followChange);
const decisions = new Decisions(store);
const views = new Views(decisions, store);
const list = new PairList(move);
const partnerFinder = new PartnerFinder(inspect);
/** `chosen` is the list that the curator opened; `view` differs while only other lists pass the filter. */
const state = { chosen: "", view: "", inspected: null };

const shown = () => state.inspected ?? list.current;

function tell(text) {
  setText("news", text);
  setText("changes", "");
}

function move(place) {
  list.moveTo(place);
  inspect(null);
}

/** Show a pair that need not be in the list, such as a runner-up; or with null, the list's own. */
function inspect(pair) {
  state.inspected = pair === list.current ? null : pair;
  draw();
  byId("facts").scrollTop = 0;
}

function openView(name) {
  state.chosen = state.view = name;
  list.pairs = views.sorted(name);
  move(0);
}

function followFilter() {
  const bound = (id, otherwise) => (byId(id).value === "" ? otherwise : Number(byId(id).value));
  Object.assign(views.filter, {
    words: wordsOf(byId("search").value),
    low: bound("low", 0),
    high: bound("high", 1),
  });
  views.followFilter();
  state.view = views.filter.isOn && !views.members(state.chosen).length ? EVERYTHING : state.chosen;
  list.pairs = views.sorted(state.view);
  drawOverview();
  move(0);
}

/** Bring the list up to date. The pair on show stays, or the next key would decide one that nobody has seen. */
function refill() {
  const [before, current] = [shown(), list.current];
  const fresh = views.sorted(state.view);
  if (state.view === QUEUE && !views.sortingOf(QUEUE).column)
    list.pairs = [...new Set([...list.pairs.slice(0, list.place + 1), ...fresh])];
  else list.pairs = fresh;
  const place = list.pairs.indexOf(current);
  if (place !== list.place) list.moveTo(place < 0 ? list.place : place);
  state.inspected = before === list.current ? null : (before ?? null);
}

function followDecisions() {
  views.followDecisions();
  if (["Decided", "Disputed"].includes(state.view)) refill();
}

function followChange() {
  followDecisions();
  draw();
}

function followScores(given) {
  const before = new Map(scores.pairs.filter((pair) => pair.relation).map((pair) => [pair, pair.relation]));
  loadScores(given);
  const moved = [...new Set([...before.keys(), ...scores.pairs])].filter(
    (pair) => (before.get(pair) ?? "") !== pair.relation,
  );
  // What a verdict displaced is of more interest than what drifted across the threshold.
  const isNearVerdict = (pair) =>
    SIDES.some((side) => [...pair[side].pairs.values()].some((each) => decisions.of(each).curated));
  const changed = moved
    .filter((pair) => !decisions.of(pair).curated)
    .sort((one, other) => isNearVerdict(other) - isNearVerdict(one));
  if (changed.length) views.changed = changed;
  views.followScores();
  refill();
  const named = someNamed(changed, (pair) => `${pair.relation ? "+" : "−"} ${pairInWords(pair)}`);
  const added = changed.filter((pair) => pair.relation).length;
  const counts = `${formatCount(added)} added, ${formatCount(changed.length - added)} removed`;
  setText(
    "changes",
    changed.length ? `Scored again: ${counts} (${named}).` : "Scored again: no other mapping changed.",
  );
  drawOverview();
}

/** Give the pair on show a verdict and go on; or with "", take its verdict away. */
function decide(verdict) {
  const lone = shown() && loneEntity(shown());
  const pair = verdict === "unmatched" && shown() ? alone(lone ?? shown().source) : shown();
  if (!pair || (verdict ? lone && verdict !== "unmatched" : !decisions.of(pair).curated)) return;
  const cleared = decisions.decide([[pair, verdict]]);
  const also = cleared.length ? ` That cleared the verdict on ${cleared.map(pairInWords).join(", ")}.` : "";
  tell(`${verdict ? VERDICTS[verdict].mark : "Cleared"}: ${pairInWords(pair)}.${also}`);
  const isDone =
    !state.inspected || (state.view === QUEUE && list.current && !decisions.isOpen(list.current));
  if (verdict && isDone) list.moveTo(nextPlace());
  state.inspected = null;
  followDecisions();
  move(list.place);
}

/** In the queue, a pair is passed over once a verdict on one of its entities has answered it. */
function nextPlace() {
  if (state.view !== QUEUE) return list.place + 1;
  const place = list.pairs.findIndex((pair, later) => later > list.place && decisions.isOpen(pair));
  return place < 0 ? list.place : place;
}

function nextUndecided() {
  const isUndecided = (pair) => !decisions.of(pair).curated;
  const later = list.pairs.findIndex((pair, place) => place > list.place && isUndecided(pair));
  const place = later < 0 ? list.pairs.findIndex(isUndecided) : later;
  if (place >= 0) move(place);
}

function undo() {
  const pairs = decisions.undo();
  if (!pairs.length) return;
  tell(`Undone: ${pairs.length === 1 ? pairInWords(pairs[0]) : counted(pairs.length, "decision")}.`);
  followDecisions();
  if (list.pairs.includes(pairs[0])) move(list.pairs.indexOf(pairs[0]));
  else inspect(pairs[0]);
}

/** Ask before a verdict goes to every undecided pair of the list. */
function decideGroup() {
  const pairs = list.pairs.filter((pair) => !loneEntity(pair) && !decisions.of(pair).curated);
  const filtered = views.filter.isOn ? " that pass the filter" : "";
  setText("group-title", `${counted(pairs.length, "undecided pair")} in “${state.view}”${filtered}`);
  for (const button of byId("group").querySelectorAll("[data-verdict]")) {
    button.disabled = !pairs.length;
    button.onclick = () => {
      const { verdict } = button.dataset;
      const verdictOn = (pair) => (verdict === "exact" ? decisions.acceptanceOf(pair) : verdict);
      decisions.decide(pairs.map((pair) => [pair, verdictOn(pair)]));
      tell(`${VERDICTS[verdict].mark}: ${counted(pairs.length, "pair")}.`);
      followChange();
    };
  }
  byId("group").showModal();
}

/** `side` is "file" or "browser". */
function settleDisputes(side) {
  const changes = new Map([...store.disputes].map(([pair, dispute]) => [pair, dispute[side]]));
  decisions.apply(changes);
  tell(`Took ${counted(changes.size, "decision")} as the ${side} has them.`);
  followDecisions();
  if (state.view === "Disputed") openView("Decided");
  draw();
}

function putBack() {
  tell(`Put back ${counted(store.deleted.size, "decision")}.`);
  decisions.apply(new Map(store.deleted));
  followChange();
}

function draw() {
  drawStatus();
  drawTabs();
  list.draw();
  drawDetail(shown());
}
