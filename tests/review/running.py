"""A real `twinmap review`."""

import re
import signal
import subprocess
import sys
from contextlib import closing

import psutil

from tests.support import EXAMPLES

EXAMPLE = EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl"
REVIEW = [sys.executable, "-m", "matcher", "review"]


class Server:
    def __init__(self, command, **options):
        # A job in the background ignores Ctrl-C, and so would its children.
        options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        self.address, port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline()).group(
            0, 1
        )
        self.port = int(port)

    def close(self):
        """As `kill -9` does."""
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def reviewing(decisions, *options, port=0):
    return closing(Server([*REVIEW, *EXAMPLE, "--decisions", decisions, "--port", str(port), *options]))
