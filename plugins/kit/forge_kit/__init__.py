"""Test fixtures, contract suites and a template for plugin authors."""
