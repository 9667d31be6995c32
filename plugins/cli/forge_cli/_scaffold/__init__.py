"""What `forge plugins new` writes, and how to install it."""
