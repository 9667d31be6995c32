"""`forge db`. It works on any store."""
