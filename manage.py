#!/usr/bin/env python
from photocracy.cli import main

if __name__ == "__main__":
    main()
