from pathkit.cli.main import main

raise SystemExit(main())
