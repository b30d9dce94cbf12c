"""The journal: its pages, their links and versions, and every change to them."""
