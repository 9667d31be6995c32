"""Servers and workers on one Postgres, with a model, a ledger and clients around them. Linux only."""
