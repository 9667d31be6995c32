"""Generative UI: trees of registered components."""
