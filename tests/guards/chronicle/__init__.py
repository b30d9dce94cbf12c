"""A long campaign, played at random. `test_chronicle.py` says how to play a longer one."""
