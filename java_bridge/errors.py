"""The errors that the bridge raises. Each message is one line."""


class BridgeError(Exception):
    """An outside program is missing, failed or was stopped."""


class DeadlineError(BridgeError):
    """It took too long."""


class HeapError(BridgeError):
    """The JVM ran out of memory."""
