"""Equipment and game tables: the GM's admin, spreadsheets and the rules page."""
