"""Reading a yes or a no out of a chat completion."""

import math
import re
from collections.abc import Mapping
from typing import Any

from matcher.task.known import CERTAIN

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
# "No idea" is not a no.
_ANSWER = re.compile(r"\W*(?:answer\W+)?(yes|no)[ \t]*(?:$|[^\w /-])", re.IGNORECASE)


def log_odds_of_yes(choice: Mapping[str, Any]) -> float:
    """Go by the log-probabilities if there are any, and else by the text. Anything else is NaN.

    >>> log_odds_of_yes({"message": {"content": "No."}}) < 0
    True

    :param choice: The first of a completion's `choices`.
    """
    text = choice["message"].get("content") or ""
    answer = _ANSWER.match(_THOUGHTS.sub("", text))
    if not answer:
        return math.nan
    word = answer[1].lower()
    tokens = (choice.get("logprobs") or {}).get("content") or ()
    saying = [token for token in tokens if _word(token) == word]
    if saying and (rivals := saying[-1 if _has_thought(choice) else 0].get("top_logprobs")):
        yes, no = (sum(math.exp(one["logprob"]) for one in rivals if _word(one) == w) for w in ("yes", "no"))
        if yes or no:
            return math.log((yes + math.exp(-CERTAIN)) / (no + math.exp(-CERTAIN)))
    return CERTAIN if word == "yes" else -CERTAIN


def is_lost_in_thought(choice: Mapping[str, Any]) -> bool:
    """Whether the model used up its tokens before it began to answer.

    :param choice: The first of a completion's `choices`.
    """
    text = (choice["message"].get("content") or "").strip()
    return choice.get("finish_reason") == "length" and (not text or text.startswith("<think>"))


def _has_thought(choice: Mapping[str, Any]) -> bool:
    message = choice["message"]
    return bool(
        message.get("reasoning") or message.get("reasoning_content") or "</think>" in message["content"]
    )


def _word(token: Mapping[str, Any]) -> str:
    return str(token["token"]).strip().lower()
