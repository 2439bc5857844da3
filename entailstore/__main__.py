from entailstore.cli.app import main

main()
