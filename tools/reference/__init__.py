"""One walk of the public surface gives the reference pages, the JSON Schemas and the snapshot."""
