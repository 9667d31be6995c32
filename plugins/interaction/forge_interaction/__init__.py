"""Questions, client-side tools, artifacts and generative UI."""
