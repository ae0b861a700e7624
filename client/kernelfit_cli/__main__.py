import sys

from kernelfit_cli.main import main

sys.exit(main())
