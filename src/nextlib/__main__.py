from nextlib.cli import main

main()
