"""Write docs/cli.md from the commands' own help."""

from pathlib import Path

from typer.main import get_command

from entailstore.cli.app import app


def sections(command, name, parent=None):
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=110)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for child, subcommand in getattr(command, "commands", {}).items():
        yield from sections(subcommand, child, context)


def reference():
    head = (
        "# Command reference\n\nMade from `--help` by `docs/make_cli.py`. Data goes to stdout, and notes and progress "
        "to stderr. The exit code is 0 for\nsuccess, 1 for an error and 2 for a wrong option.\n"
    )
    return "\n".join([head, *sections(get_command(app), "entailstore")])


if __name__ == "__main__":
    Path(__file__).with_name("cli.md").write_text(reference(), encoding="utf-8")
