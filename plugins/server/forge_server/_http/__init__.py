"""What all routes share: callers, bodies, replies and errors."""
