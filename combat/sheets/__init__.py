"""Characters' sheets, and the roster that lists them."""
