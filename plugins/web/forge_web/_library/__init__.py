"""The library: saved agents, prompts and published skills."""
