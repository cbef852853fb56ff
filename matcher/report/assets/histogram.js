// The confidences of the scored pairs in the lists. A click on a bar filters by it.

const BANDS = 20;
const bandOf = (pair) => Math.min(Math.floor(pair.confidence * BANDS + 1e-9), BANDS - 1);

function drawHistogram(filter, onChoose) {
  const counts = Array.from({ length: BANDS }, () => ({ in: 0, out: 0 }));
  for (const pair of new Set([...scores.lists.values()].flat()))
    if (pair.confidence !== UNSCORED) counts[bandOf(pair)][pair.relation ? "in" : "out"]++;
  const most = Math.max(...counts.map((count) => count.in + count.out));
  const bars = counts.map((count, band) => {
    const [total, low, high] = [count.in + count.out, band / BANDS, (band + 1) / BANDS];
    // By the square root, or the doubtful few would vanish beside the certain many.
    const part = (name) =>
      count[name] &&
      element(`i.${name}`, { style: { height: `${(100 * count[name]) / Math.sqrt(total * most)}%` } });
    const isChosen = filter.hasRange && low >= filter.low && high <= filter.high;
    const properties = {
      title: `${low.toFixed(2)} to ${high.toFixed(2)}: ${formatCount(count.in)} mapped, ${formatCount(count.out)} left out`,
      tabIndex: total ? 0 : -1,
      ariaPressed: isChosen,
      onclick: () => (isChosen ? onChoose("", "") : onChoose(low, high)),
    };
    return element("button", properties, part("out"), part("in"));
  });
  const left = `${100 * scores.threshold}%`;
  const label = element(
    "span",
    { style: { transform: `translateX(-${left})` } },
    `threshold ${scores.threshold.toFixed(2)}`,
  );
  redraw(byId("histogram"), bars, scores.threshold && element("div.threshold", { style: { left } }, label));
}
