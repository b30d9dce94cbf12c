"""The journal's views, and whatever else of it needs to know of fights. See docs/journal.md."""
