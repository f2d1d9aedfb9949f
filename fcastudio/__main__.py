"""`python -m fcastudio` is the `fcastudio` command."""

from fcastudio.cli.main import main

raise SystemExit(main())
