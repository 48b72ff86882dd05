"""The command line. Commands import what they need when run, so that each starts quickly."""
