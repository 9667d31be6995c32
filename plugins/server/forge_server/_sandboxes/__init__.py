"""Sandboxes and their files, for the routes of both APIs."""
