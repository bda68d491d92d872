"""`python -m console` is the same as `didyoumean`."""

from console.cli.app import main

main()
