"""A short adventure for each system, which a new campaign can start from.

Its pages are the Markdown files in `SYSTEM/LANGUAGE/`. Its people and fights are in `plans`.
"""
