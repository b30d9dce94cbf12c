"""One search over all that a viewer may read. `sources` lists where it looks."""
