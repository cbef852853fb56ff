// The confidences of all listed pairs. A click on a bar filters the list.

const BANDS = 20;
const bandOf = (pair) => Math.min(Math.floor(pair.confidence * BANDS + 1e-9), BANDS - 1);
const bandName = (band) => `${(band / BANDS).toFixed(2)} to ${((band + 1) / BANDS).toFixed(2)}`;

function drawHistogram(listed, onChoose) {
  const counts = Array.from({ length: BANDS }, () => ({ in: 0, out: 0 }));
  for (const pair of listed) if (pair.confidence >= 0) counts[bandOf(pair)][pair.mapped ? "in" : "out"]++;
  const most = Math.max(...counts.map((count) => count.in + count.out));
  const bars = counts.map((count, band) => {
    const total = count.in + count.out;
    // By the square root, or the doubtful few would vanish beside the certain many.
    const part = (name) =>
      count[name] &&
      element(`i.${name}`, {
        style: { height: `${(100 * count[name]) / Math.sqrt(total * most)}%`, minHeight: "2px" },
      });
    const title = `${bandName(band)}: ${formatCount(count.in)} mapped, ${formatCount(count.out)} left out`;
    return element(
      "button",
      { title, tabIndex: total ? 0 : -1, onclick: () => onChoose(band) },
      part("out"),
      part("in"),
    );
  });
  const left = `${100 * data.threshold}%`;
  const label = element(
    "span",
    { style: { transform: `translateX(-${left})` } },
    `threshold ${data.threshold.toFixed(2)}`,
  );
  byId("histogram").append(
    ...bars,
    data.threshold ? element("div.threshold", { style: { left } }, label) : "",
  );
}
