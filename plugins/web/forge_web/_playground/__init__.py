"""The playground. The YAML text is the spec; the form is drawn from it, and its edits are written into it."""
