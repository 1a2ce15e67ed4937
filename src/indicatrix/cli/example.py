"""`indicatrix example`."""

from pathlib import Path

import click

from indicatrix.model.errors import InputError, cause_of


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="indicatrix-example")
def example(folder: Path) -> None:
    """Write the built-in example's files to FOLDER."""
    from indicatrix.cli.example_data import example_files
    from indicatrix.storage import write_file

    files = {folder / name: text.encode() for name, text in example_files().items()}
    try:
        for path, content in files.items():
            if path.exists() and path.read_bytes() != content:
                raise InputError(f"{path} exists and would be overwritten. Name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {cause_of(error)}") from error
    for path, content in files.items():
        write_file(path, content)
    click.echo(f"Wrote {len(files)} files. Next:")
    click.echo(f"  indicatrix score {folder / 'data.csv'} {folder / 'pca.csv'} --labels label")
