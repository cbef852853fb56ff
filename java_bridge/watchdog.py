"""Ends a workspace's processes and removes its folder. Run as a script, it does so when its parent dies.

A killed process runs no code of its own, so someone else has to clear up after it.
"""

import os
import shutil
import signal
import sys
import threading
from contextlib import suppress


def kill_tree(pid: int) -> None:
    """Kill a group leader, its descendants, and the orphans that are left in its group.

    :param pid: The leader's.
    """
    import psutil

    family = []
    with suppress(psutil.Error):
        leader = psutil.Process(pid)
        family = [leader, *leader.children(recursive=True)]
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def _watch(folder: str, parent: int) -> None:
    """Each line of the input lists the processes that are running now."""
    lines = [""]
    reader = threading.Thread(target=lines.extend, args=(sys.stdin,), daemon=True)
    reader.start()
    # The pipe alone is not enough: a fork of the parent keeps it open. Windows has no forks.
    while reader.is_alive() and (sys.platform == "win32" or os.getppid() == parent):
        reader.join(0.25)
    reader.join(0.5)
    for pid in lines[-1].split():
        kill_tree(int(pid))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    _watch(sys.argv[1], int(sys.argv[2]))
