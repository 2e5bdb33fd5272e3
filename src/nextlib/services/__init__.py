"""One client for each outside service. None is called unless the user asks for it."""
