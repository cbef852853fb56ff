"""`twinmap review` in a real browser. The tests share a server, and each starts with no decisions."""

import resource

import pytest
from playwright.sync_api import expect

import matcher
from matcher import Alignment
from tests.report.driving import BLOCK_STORAGE, delete_rows, listed, on_show, open_list, press, stated
from tests.review.running import EXAMPLE, reviewing

MUSEUM, SHOP = "https://example.org/museum#", "https://example.org/shop#"
OPTIONS = "--cardinality", "one-to-one"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("review") / "decisions.sssom.tsv"


@pytest.fixture(scope="module")
def server(file):
    with reviewing(file, *OPTIONS) as server:
        yield server


@pytest.fixture
def tab(page, server, file):
    file.unlink(missing_ok=True)
    return opened(page, server)


def opened(page, server):
    page.goto(server.address)
    return settled(page)


def settled(page):
    """Wait until the page has saved all, and has the file's rows and their scores."""
    page.evaluate("store.sync()")
    expect(page.locator("#status")).to_contain_text("saved in ")
    return page


def find(page, words, where="Mappings"):
    open_list(page, where)
    page.fill("#search", words)
    press(page, "Enter")


def labels(file):
    return [[cell.source_label, cell.target_label, cell.relation] for cell in Alignment.read(file)]


def test_each_answer_is_in_the_file_and_the_queue_goes_on(tab, file):
    assert tab.get_attribute("#views [aria-pressed=true]", "name") == "To review"
    expected = []
    for key, relation in zip("arbsl", ["=", "!=", "<", ">", "~"], strict=True):
        expected.append([*on_show(tab), relation])
        press(tab, key)
        following = on_show(tab)
        settled(tab)
        assert labels(file) == expected
        assert on_show(tab) == following, "new scores must not swap the pair under the curator's hand"
    assert len({tuple(row[:2]) for row in expected}) == 5
    press(tab, "u u")
    settled(tab)
    assert labels(file) == expected[:3]


def test_the_rest_is_scored_again_and_the_page_says_what_changed(tab):
    find(tab, "violoncello")
    press(tab, "f")
    tab.keyboard.type("violins")
    press(tab, "Enter")
    assert "may displace violoncello ↔ Cellos, violin ↔ Violins" in tab.inner_text(".conflict")
    press(tab, "a")
    expect(tab.locator("#changes")).to_contain_text("removed")
    tab.fill("#search", "")
    open_list(tab, "Changed")
    assert {"violin", "violoncello"} <= set(listed(tab))
    open_list(tab, "Unmapped in target")
    assert "Cellos" in listed(tab, column=3)


def test_the_alignment_downloads_in_each_format_as_match_would_write_it(tab, file):
    find(tab, "violoncello")
    tab.fill("#author", "Ada")
    tab.fill("#comment", "by ear")
    press(tab, "Enter r")
    settled(tab)
    assert Alignment.read(file).correspondences[0].slot("comment") == "by ear"
    assert tab.inner_text("#credit").startswith("Ada, 20")
    assert tab.locator(".evidence .number").count() > 2
    expected = matcher.match(*EXAMPLE, input_alignment=file, cardinality="one-to-one")
    for suffix in ("sssom.tsv", "rdf", "tsv", "owl", "ttl", "skos.ttl"):
        tab.click("#download")
        with tab.expect_download() as download:
            tab.get_by_text(f".{suffix}", exact=True).click()
        assert download.value.suggested_filename == f"alignment.{suffix}"
        assert download.value.path().read_bytes() == expected.to_bytes(suffix)


def test_two_tabs_and_an_editor_share_the_file(tab, server, file):
    other = opened(tab.context.new_page(), server)
    find(tab, "violoncello")
    find(other, "kettledrum")
    press(tab, "a")
    press(other, "r")
    for each in (tab, other):
        expect(each.locator("#progress")).to_have_text("1 accepted, 1 rejected")
    delete_rows(file, "kettledrum")
    licence = "https://creativecommons.org/licenses/by/4.0/"
    by_hand = f"{MUSEUM}M020\t\tskos:exactMatch\t\t{SHOP}EnglishHorn\t\tsemapv:ManualMappingCuration\n"
    file.write_text(file.read_text().replace("https://w3id.org/sssom/license/unspecified", licence) + by_hand)
    press(tab, "b")
    for each in (tab, other):
        expect(each.locator("#progress")).to_have_text("1 accepted, 0 rejected, 1 other")
    settled(tab)
    assert stated(file) == ["M006 < Cello", "M020 = EnglishHorn"]
    assert Alignment.read(file).metadata["license"] == licence


def test_what_an_editor_s_older_copy_wipes_out_can_be_put_back(tab, file):
    press(tab, "a")
    settled(tab)
    older = file.read_text()
    press(tab, "r a u b")
    settled(tab)
    whole = labels(file)
    assert not tab.is_visible("#deletion")
    file.write_text(f"# Checked on Monday.\n{older}")
    expect(tab.locator("#deleted")).to_contain_text(f"took 2 decisions out of the file: {whole[1][0]} ↔")
    tab.click("#put-back")
    settled(tab)
    assert (labels(file), tab.is_visible("#deletion")) == (whole, False)
    assert "Checked on Monday." in file.read_text()


def test_a_file_spoilt_by_hand_is_left_alone_until_it_is_mended(tab, file):
    press(tab, "a")
    settled(tab)
    whole = file.read_text()
    file.write_text(spoilt := whole.replace("skos:exactMatch", "skos:exactMach"))
    press(tab, "r")
    expect(tab.locator("#problem")).to_contain_text("1 decision is not saved")
    assert "'skos:exactMach' is unknown" in tab.inner_text("#problem")
    assert file.read_text() == spoilt
    file.write_text(whole)
    expect(tab.locator("#warning")).to_be_hidden()
    assert [row[2] for row in labels(file)] == ["=", "!="]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to take the server's room away")
def test_a_full_disk_is_shown_and_spoils_nothing(tab, server, file):
    press(tab, "a")
    settled(tab)
    whole, limits = file.read_bytes(), server.process.rlimit(resource.RLIMIT_FSIZE)
    server.process.rlimit(resource.RLIMIT_FSIZE, (len(whole) // 2, limits[1]))
    try:
        press(tab, "r")
        expect(tab.locator("#problem")).to_contain_text("1 decision is not saved")
        assert "cannot write it" in tab.inner_text("#problem")
        assert tab.locator("#rows .unconfirmed").count() == 1
        assert [path.read_bytes() for path in file.parent.iterdir()] == [whole]
        with tab.expect_download() as rescued:
            tab.click("#rescue")
        assert len(Alignment.read(rescued.value.path())) == 2
    finally:
        server.process.rlimit(resource.RLIMIT_FSIZE, limits)
    expect(tab.locator("#warning")).to_be_hidden()
    assert [row[2] for row in labels(file)] == ["=", "!="]


def test_blocked_browser_storage_costs_nothing(tab, server, file):
    tab.add_init_script(BLOCK_STORAGE)
    opened(tab, server).fill("#author", "Ada")
    press(tab, "Enter a r")
    settled(tab)
    assert opened(tab, server).inner_text("#progress") == "1 accepted, 1 rejected"
    assert [cell.slot("author_label") for cell in Alignment.read(file)] == ["Ada", "Ada"]


def test_a_group_is_saved_and_undone_as_one(tab, file):
    open_list(tab, "Mappings")
    count = int(tab.inner_text("#count").split()[-1])
    press(tab, "g")
    tab.get_by_role("button", name="Accept all").click()
    settled(tab)
    assert len(Alignment.read(file)) == count > 30
    press(tab, "u")
    settled(tab)
    assert not stated(file)


def test_a_kill_loses_nothing_confirmed_and_the_open_page_goes_on_after_a_restart(page, tmp_path):
    file = tmp_path / "decisions.sssom.tsv"
    with reviewing(file) as server:
        assert not stated(file)
        open_list(opened(page, server), "Mappings")
        press(page, "a r a")
        settled(page)
        confirmed = labels(file)
        press(page, "a a a")
        server.close()
    assert labels(file)[:3] == confirmed
    press(page, "r")
    expect(page.locator("#problem")).to_contain_text("not saved: twinmap review does not answer")
    with reviewing(tmp_path / "other.sssom.tsv", port=server.port):
        expect(page.locator("#problem")).to_contain_text("serves another review")
        assert not stated(tmp_path / "other.sssom.tsv")
    with reviewing(file, port=server.port) as server:
        expect(page.locator("#warning")).to_be_hidden()
        assert [row[2] for row in labels(file)] == ["=", "!=", "=", "=", "=", "=", "!="]
        assert opened(page, server).inner_text("#progress") == "5 accepted, 2 rejected"


def test_a_page_of_another_site_can_neither_read_nor_write(tab, server, file, tmp_path):
    identity = tab.evaluate("data.server.review")
    (tmp_path / "elsewhere.html").write_text("<title>Another site</title>")
    tab.goto((tmp_path / "elsewhere.html").as_uri())
    change = {
        "drop": [],
        "put": f"subject_id\tpredicate_id\tobject_id\n{MUSEUM}M020\tskos:exactMatch\t{SHOP}Oboe\n",
    }
    outcomes = tab.evaluate(
        """([address, identity, change]) => {
            const headers = { "Content-Type": "application/json", "Twinmap-Review": identity };
            const post = { method: "POST", body: JSON.stringify(change) };
            const tries = [["", {}], ["scores", { headers }], ["decisions", { ...post, headers }],
                           ["decisions", { ...post, mode: "no-cors" }]];
            return Promise.all(tries.map(([path, options]) =>
                fetch(address + path, options).then((answer) => answer.text(), () => "")));
        }""",
        [server.address, identity, change],
    )
    assert outcomes == [""] * 4
    assert not file.exists()
