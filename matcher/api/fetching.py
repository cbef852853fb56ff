"""Getting ready ahead of the first match: downloading what it needs, and finding what is missing."""

import logging

from java_bridge.errors import BridgeError
from java_bridge.logmap_jars import logmap_jar
from matcher.bases.choice import open_bases
from matcher.embedding.encoder import ENGLISH, MULTILINGUAL, default_encoder, named_encoder
from matcher.errors import BaseMatcherError, TwinmapError
from matcher.settings.match import Settings

log = logging.getLogger(__name__)


def fetch(settings: Settings | None = None) -> None:
    """Fill the caches, so that no match with these settings needs the network.

    :param settings: Those of the matches to come.
    """
    settings = settings or Settings()
    check_installation(settings)
    for model in () if settings.encoder else (ENGLISH, MULTILINGUAL):
        if default_encoder(model) is None:
            raise TwinmapError(f"{model}: cannot download it; check that huggingface.co can be reached")
        log.info("%s is ready", model)
    if "logmap" in settings.bases:
        try:
            log.info("LogMap is ready in %s", logmap_jar(settings.logmap_home).parent)
        except BridgeError as error:
            raise BaseMatcherError(f"base logmap {error}") from error


def check_installation(settings: Settings) -> None:
    """Raise now what every match would raise for a missing base or encoder.

    :param settings: Those of the matches to come.
    """
    for base in open_bases(settings):
        base.close()
    if settings.encoder:
        named_encoder(settings.encoder)
