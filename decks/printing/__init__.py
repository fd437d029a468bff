"""From a deck to the files that a printer takes. No Django here: docs/guides/printing.md describes them."""
