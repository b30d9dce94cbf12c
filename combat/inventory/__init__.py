"""Packs, the stash, the ledger, spoils and experience."""
