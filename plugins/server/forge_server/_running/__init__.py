"""The turns that this server runs: starting, following, resuming and draining them."""
