"""dustup serve"""

from pathlib import Path

import click

from dustup.cli.options import db_option, if_given, lan_option, mail_option, open_store, port_option
from dustup.cli.process import loading
from dustup.printing.address import read_address


@click.command("serve")
@db_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@port_option
@lan_option
@click.option("--url", metavar="BASE", help="The address that players use, if it is another.")
@click.option(
    "--rate",
    type=click.IntRange(1, 10**9),
    default=50,
    show_default=True,
    help="Requests a second that one seat can keep up.",
)
@mail_option
@click.option(
    "--backups",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="Keep the automatic copies in this folder, such as one on a USB stick.",
)
@click.option("--no-backups", is_flag=True, help="Make no automatic copies.")
def command(
    db: str,
    host: str,
    port: int,
    lan: bool,
    url: str | None,
    rate: int,
    mail: str,
    backups: Path | None,
    no_backups: bool,
) -> None:
    """Serve every game in a database. Each flag overrides the operator's setting."""
    with loading():
        from dustup.backup.rotation import Rotation
        from dustup.cli.serving import serve
        from dustup.notify.mail_server import read_mail_url
        from dustup.web.http.site import Options

    if backups and no_backups:
        raise click.UsageError("Give --backups or --no-backups, but not both.")
    options = Options(
        read_address(url) if url else "", rate, mail=read_mail_url(mail) if mail else None
    )
    with open_store(db, create=True) as store:
        if backups:
            options.backups = Rotation(store, backups.absolute())
        address = "0.0.0.0" if lan else if_given("host", host)
        serve(store, address, if_given("port", port), options, copies=not no_backups)
