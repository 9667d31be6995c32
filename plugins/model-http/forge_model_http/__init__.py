"""Calling a model over HTTP, whatever its wire format.

It is no plugin, and nothing in it is public: the `openai` and `anthropic` plugins each require its exact
version, and may use its private modules.
"""
