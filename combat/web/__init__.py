"""What the features' pages share: form fields and charts."""
