from indicatrix_conformance.cli import main

main()
