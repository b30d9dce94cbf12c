"""The one parser for all that users write: pages, notes and descriptions. It needs no database.

Start with `document.read`.
"""
