"""Uploaded pictures: cleaning them, storing them, and deciding who may see them."""
