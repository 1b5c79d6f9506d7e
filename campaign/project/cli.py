"""The `naus` command."""

import gc
import os
import sys
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaign.project import environment

USAGE = """\
usage: naus [COMMAND] [OPTIONS]

  serve [--port N] [--lan] [--workers N]        migrate and serve (the default)
  demo [--rules KEY] [--days N] [--password P]  add a played campaign to look at
  preview KIND FILE                             print as JSON what an import would read
  backup FILE                                   write the whole site to a file
  restore FILE [--force]                        make this site what a backup holds
  export CAMPAIGN FILE                          write one campaign to a file
  import FILE [--referee NAME]                  add a campaign from an export
  reset-link NAME                               print a link that sets an account's password
  manage ARGS                                   run one of Django's own commands

`naus COMMAND --help` says more. Settings come from NAUS_DATA_DIR, DATABASE_URL and NAUS_PUBLIC_URL."""

COMMANDS = ("serve", "demo", "preview", "backup", "restore", "export", "import", "reset-link")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # on Windows, a pipe or a file would get a code page with no Greek
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    first = arguments[0] if arguments else "serve"
    if first in ("-h", "--help", "help"):
        print(USAGE)
    elif first == "--version":
        print(f"naus {environment.version() or '(from a checkout)'}")
    elif first == "manage":
        _run(arguments[1:])
    elif first.startswith("-"):
        _run(["serve", *arguments])
    elif first in COMMANDS:
        _run([first.replace("-", "_"), *arguments[1:]])
    else:
        print(f"naus: there is no command “{first}”.\n\n{USAGE}", file=sys.stderr)
        sys.exit(2)


def _run(arguments: list[str]) -> None:
    try:
        load_django()
        execute_from_command_line(["naus", *arguments])
    except KeyboardInterrupt:
        sys.exit("naus: stopped.")


def load_django() -> None:
    gc.set_threshold(50_000, 20, 20)  # by default a tenth of the time goes on walking Django's long-lived objects
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"naus: {error}")


if __name__ == "__main__":
    main()
