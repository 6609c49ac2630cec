"""The subcommands of `/promises`."""
