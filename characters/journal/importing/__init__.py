"""Bringing Markdown notes into the journal: `files` opens an upload, `notes` reads one of its
files, and `saving` makes the pages.
"""
