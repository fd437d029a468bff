"""From a file in any accepted format to upright pixels in memory. `scan.open_scan` is the way in."""
