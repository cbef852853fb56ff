"""The options of `--method paper`."""

import argparse

from matcher.paper_settings import PaperSettings


def add_paper_options(parser: argparse.ArgumentParser) -> None:
    pass


def paper_settings(arguments: argparse.Namespace) -> PaperSettings:
    return PaperSettings()
