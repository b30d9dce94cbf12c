"""The journal's text and every change to it. Its views are in `megazoria.journal`."""
