"""Artifacts: documents that an agent shows beside the conversation."""
