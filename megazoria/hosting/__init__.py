"""Running the site: its configuration, its server, and keeping its data."""
