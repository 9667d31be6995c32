"""A store on Postgres, which many machines can share."""
