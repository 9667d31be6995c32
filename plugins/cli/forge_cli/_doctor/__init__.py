"""What `forge doctor` checks, and how."""
