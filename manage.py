#!/usr/bin/env python
from megazoria.cli import main

if __name__ == "__main__":
    main()
