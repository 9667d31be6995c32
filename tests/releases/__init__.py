"""What each release stored, in a folder of its own. docs/compatibility.md says how to add one."""
