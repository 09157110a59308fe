import click

from maxent.cli import options
from maxent.files.text import protect_inputs, write_text
from maxent.inputs import detect_plan
from maxent.reading.options import TableOptions
from maxent.reading.plan_files import plan_text


@click.command("plan")
@click.argument("file")
@options.grammar("The grammar that is to read the words.", show_default="english")
@click.option("--learn", is_flag=True, help="Read it as a lexicon, as induce and fit do.")
@options.reading
@options.yaml_output("plan", required=False)
def command(
    file: str, grammar: str | None, learn: bool, reading: TableOptions, output: str | None
) -> None:
    """Show how a FILE of words would be read, and why.

    Save the plan with -o, edit it, and give it to any command with --plan:

    \b
        maxent plan items.csv -o plan.yaml
        maxent score -i items.csv --plan plan.yaml
    """
    protect_inputs(output, [options.file_of(file, "corpora"), options.file_of(grammar, "grammars")])
    text = plan_text(detect_plan(file, grammar=grammar, learn=learn, **reading))
    if output is None:
        click.echo(text, nl=False)
    else:
        write_text(output, text)
