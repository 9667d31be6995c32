"""Turns, their inputs and their events, in TrueForge's terms."""
