"""Reading an encounter: its present state, how it is stored, and what each viewer may see of it."""
