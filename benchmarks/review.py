"""How quickly `twinmap review` follows a key press. Needs Chromium and Playwright.

Usage: python benchmarks/review.py SOURCE TARGET [ANSWERS]

It accepts and rejects the pairs of the queue in turn, first with an empty file of decisions, and then after
accepting all the mappings, which makes the file as long as it gets. The browser's clock times each answer.
"""

import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

STEPS = ("The next pair is painted", "The save is confirmed", "The new scores are painted")
TIME_NEXT_KEY = """() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = (test) => new Promise((done) => {
    const observer = new MutationObserver(() => test() && (observer.disconnect(), done()));
    observer.observe(document.body, { subtree: true, childList: true });
  });
  const text = (id) => document.getElementById(id).textContent;
  window.times = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const steps = [
      painted(),
      until(() => text("status").startsWith("saved")),
      until(() => text("changes")).then(painted),
    ];
    done(Promise.all(steps.map((step) => step.then(() => performance.now() - timeStamp))));
  }, { once: true }));
}"""


def time_answers(page: Page, answers: int, title: str) -> None:
    """Print the median and the longest time of each step.

    :param page: The workbench, on the list to answer.
    :param answers: How many to give.
    :param title: That of the table.
    """
    times = []
    for number in range(answers):
        page.wait_for_selector("#status:has-text('saved in')")
        page.evaluate(TIME_NEXT_KEY)
        page.keyboard.press("ar"[number % 2])
        times.append(page.evaluate("times"))
    print(f"\n| {title} | Median | Longest of {answers} |\n|---|---|---|")
    for step, own in zip(STEPS, zip(*times, strict=True), strict=True):
        print(f"| {step} | {statistics.median(own):.0f} ms | {max(own):.0f} ms |")


def main(source: str, target: str, answers: int) -> None:
    """Run a review of one task, and time it.

    :param source: The first ontology.
    :param target: The second ontology.
    :param answers: How many to time, in each of the two rounds.
    """
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        options = ["--decisions", str(Path(folder, "decisions.sssom.tsv")), "--port", "0"]
        command = [sys.executable, "-m", "matcher", "review", source, target, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline()) or sys.exit("no review started")
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(address[0])
                time_answers(page, answers, "From a key press, with few decisions")
                page.click("#views [name=Mappings]")
                page.keyboard.press("g")
                page.get_by_role("button", name="Accept all").click()
                page.click("#views [name='Near misses']")
                time_answers(page, answers, f"With {page.inner_text('#progress')}")
            finally:
                server.terminate()


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]) if sys.argv[3:] else 20)
