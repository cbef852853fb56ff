"""The stand-in matcher, with the failures that a test orders."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

sys.path.insert(0, str(Path(__file__).parents[1] / "bases"))
from stand_in import align


def first_time(folder):
    try:
        (folder / "happened").mkdir()
    except FileExistsError:
        return False
    return True


def main(folder, *urls):
    source, target = (Path(url2pathname(urlsplit(url).path)) for url in urls)
    orders = json.loads((folder / "orders").read_text()) if (folder / "orders").exists() else {}
    text, log = source.read_text(), folder / "calls"
    log.touch()
    done = log.read_text().split().count("done")
    fails = (
        text.count("#Class") > orders.get("most_classes", 1e9)
        or f">{orders.get('poison')}<" in text
        or done >= orders.get("most_runs", 1e9)
        or (done >= orders.get("once_after", 1e9) and first_time(folder))
    )
    with log.open("a") as file:
        file.write("failed\n" if fails else "done\n")
    if not fails:
        print(align(source, target))
    elif orders.get("how") == "kill the worker":
        os.kill(os.getppid(), signal.SIGKILL)
    elif orders.get("how") == "hang":
        (folder / "pid").write_text(str(os.getpid()))
        time.sleep(600)
    else:
        sys.exit("out of luck")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
