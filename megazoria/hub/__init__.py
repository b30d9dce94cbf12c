"""The list of campaigns, and each one's hub and settings."""
