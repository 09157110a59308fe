from maxent.cli import main

main()
