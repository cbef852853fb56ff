"""The report's storage in Firefox, which keeps it apart for each file's path."""

import json
import shutil
from contextlib import contextmanager

import pytest

import matcher
from tests.report.cases import written_match
from tests.report.driving import delete_rows, stated
from tests.report.test_decisions import RELEASED
from tests.support import EXAMPLES, eventually

marionette = pytest.importorskip("marionette_driver.marionette")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr or firefox on the PATH")

CHOOSE_FOLDER = 2


class Firefox:
    def __init__(self, folder, driver):
        self.folder, self.driver = folder, driver

    def open(self, result, name="report.html"):
        result.write_report(self.folder / name)
        self.driver.navigate((self.folder / name).as_uri())

    def part(self, id):
        return self.driver.find_element("id", id)

    def press(self, keys):
        self.part("list").send_keys(keys)

    def download(self):
        before = set(self.folder.glob("decisions*"))
        self.press("d")

        def finished():
            new = set(self.folder.glob("decisions*")) - before
            return len(new) == 1 and next(
                (path for path in new if path.suffix == ".tsv" and path.stat().st_size), None
            )

        return eventually(finished)


@contextmanager
def running_firefox(folder, **preferences):
    downloads = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": CHOOSE_FOLDER,
        "browser.download.alwaysOpenPanel": False,
    }
    driver = marionette.Marionette(
        bin=FIREFOX,
        port=0,
        headless=True,
        prefs=downloads | preferences,
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Firefox(folder, driver)
    finally:
        driver.cleanup()


def test_decisions_outlast_tabs_a_restart_and_a_round_with_an_edited_file(tmp_path):
    with running_firefox(tmp_path) as firefox:
        driver = firefox.driver
        firefox.open(written_match(tmp_path))
        firefox.press("a")
        first, address = driver.current_window_handle, driver.get_url()
        driver.switch_to_window(driver.open(type="tab")["handle"])
        driver.navigate(address)
        firefox.press("ja")
        driver.switch_to_window(first)
        eventually(lambda: firefox.part("progress").text == "2 accepted, 0 rejected")
        path = firefox.download()
        firefox.press("r")
        delete_rows(path, "viola")
        driver.restart(in_app=True)
        firefox.open(written_match(tmp_path, input_alignment=path))
        path = firefox.download()
        assert stated(path) == ["c2 != c2"]

        firefox.open(written_match(tmp_path), "elsewhere.html")
        driver.execute_script("document.getElementById('file').hidden = false")
        firefox.part("file").send_keys(str(path))
        eventually(lambda: firefox.part("news").text.startswith("Loaded 1 row"))

        firefox.open(matcher.match(EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl"), "example.html")
        items = json.loads((RELEASED / "local_storage.json").read_text())
        driver.execute_script(
            "for (const item of arguments[0]) localStorage.setItem(...item)",
            [list(items.items())],
            sandbox=None,
        )
        driver.refresh()
        assert firefox.part("progress").text == "3 accepted, 3 rejected"


def test_blocked_storage_is_announced_and_loses_no_decision(tmp_path):
    with running_firefox(tmp_path, **{"dom.storage.enabled": False}) as firefox:
        firefox.open(written_match(tmp_path))
        firefox.press("ar")
        assert "cannot store your decisions" in firefox.part("problem").text
        assert stated(firefox.download()) == ["c1 = c1", "c2 != c2"]
