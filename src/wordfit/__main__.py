import sys

from wordfit.cli import main

sys.exit(main())
