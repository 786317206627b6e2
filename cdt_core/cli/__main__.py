import sys

from cdt_core.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
