"""What all pages share: merging forms, repeated forms, live streams and throttling."""
