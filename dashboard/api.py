"""What Hermes mounts. It loads this file outside the package, so the plugin is found by its command."""

from hermes_cli.plugins import get_plugin_command_handler

router = get_plugin_command_handler("promises").routes()
