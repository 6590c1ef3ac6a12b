"""The table's page, in real browsers."""
