"""The files that the ledger stands on."""
