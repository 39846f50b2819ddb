from diceref.cli import main

main()
