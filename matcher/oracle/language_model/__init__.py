"""A language model behind the chat-completions protocol, as an oracle."""
