"""Resources that admins set through the API, and what users see of all resources."""
