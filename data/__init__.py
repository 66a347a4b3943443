"""The example configuration and small reference tables."""
