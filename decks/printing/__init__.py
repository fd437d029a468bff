"""From a deck to the files that a printer takes. No Django here: `docs/printing.md` describes the whole."""
