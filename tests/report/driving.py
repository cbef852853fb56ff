"""Using the review page as a curator does."""

from itertools import count

from matcher import NO_TERM_FOUND, Alignment
from tests.report.cases import S, T, written_match

_DOWNLOADS = count()
HEADER = (
    f"#curie_map:\n#  s: {S}\n#  t: {T}\n"
    "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\tmapping_justification\n"
)
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage",
    { get() { throw new DOMException("Access is denied", "SecurityError") } })"""


def curated_row(source, target, predicate="skos:exactMatch", modifier=""):
    """A line to go under `HEADER`."""
    return f"s:{source}\t{predicate}\t{modifier}\tt:{target}\tsemapv:ManualMappingCuration\n"


def open_report(page, result, path):
    result.write_report(path)
    page.goto(path.as_uri())
    return result


def show(page, folder, name="report.html", **case):
    return open_report(page, written_match(folder, **case), folder / name)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def open_list(page, name):
    page.click(f"#views [name='{name}']")


def listed(page, column=2):
    return page.locator(f"#rows .row > :nth-child({column})").all_text_contents()


def on_show(page):
    return page.locator("#facts h2").all_text_contents()


def download(page, folder):
    path = folder / f"decisions{next(_DOWNLOADS)}.sssom.tsv"
    with page.expect_download() as started:
        press(page, "d")
    started.value.save_as(path)
    return path


def load(page, path):
    page.evaluate("document.getElementById('news').textContent = ''")
    with page.expect_file_chooser() as chooser:
        page.click("#load")
    chooser.value.set_files(path)
    page.wait_for_selector("#news:not(:empty)")
    return page.inner_text("#news")


def stated(path):
    """The rows of a file as text, such as `c1 != c2`, or `c1 = -` if c1 has no match."""
    return sorted(
        f"{_short(cell.source)} {cell.relation} {_short(cell.target)}" for cell in Alignment.read(path)
    )


def _short(iri):
    return "-" if iri == NO_TERM_FOUND else iri.rpartition("#")[2]


def delete_rows(path, word):
    path.write_text("".join(line for line in path.read_text().splitlines(keepends=True) if word not in line))
