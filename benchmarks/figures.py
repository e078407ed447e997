"""Prints figures side by side, with the first over the second."""

from math import ceil

import click


def centile(values, share):
    return sorted(values)[ceil(share * len(values)) - 1]


def heading(title, *columns):
    ratio = "   ratio" if len(columns) == 2 else ""
    click.secho(f"\n{title:62}{''.join(f'{each!s:>13}' for each in columns)}{ratio}", bold=True)


def row(label, *values):
    ratio = f"{values[0] / values[1]:8.2f}" if len(values) == 2 and values[1] > 0 else ""
    click.echo(f"  {label:60}{''.join(f'{each:13,.2f}' for each in values)}{ratio}")


def growth(run, title, found):
    """`found[version, scale]` holds figures by label. Prints each version's growth with scale,
    and then the versions beside each other."""
    usual, large = run.scales
    for version in run.versions:
        heading(f"{title}: {version}", "ten times", "usual")
        for label, value in found[version, large].items():
            row(label, value, found[version, usual][label])
    if len(run.versions) > 1:
        heading(title, *run.versions)
        for scale, size in (usual, "usual"), (large, "ten times"):
            for label in found[run.versions[0], scale]:
                row(f"{size}: {label}", *(found[each, scale][label] for each in run.versions))
