"""The 3d6 system on the web."""
