"""The public calculators of odds, as pages and as JSON."""
