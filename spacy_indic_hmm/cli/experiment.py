"""indic-hmm experiment"""

import argparse
import json
import os
from pathlib import Path

from spacy_indic_hmm.cli import options, streams
from spacy_indic_hmm.corpus import open_output
from spacy_indic_hmm.evaluation.tables import markdown
from spacy_indic_hmm.experiments import runner
from spacy_indic_hmm.experiments.chart import Chart


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm experiment` to `parser`, the command's own subparser."""
    parser.add_argument(
        "config", metavar="CONFIG.toml", help="the experiment; configs/experiments has examples"
    )
    parser.add_argument(
        "--corpora",
        default=os.environ.get("INDIC_HMM_CORPORA") or ".",
        metavar="FOLDER",
        help="the folder that the config's paths are relative to "
        "(default: $INDIC_HMM_CORPORA, or else the current folder)",
    )
    options.add_checksums_option(parser)
    parser.add_argument("--json", action="store_true", help="give JSON instead of tables")
    streams.add_output(parser)
    parser.add_argument(
        "--chart", metavar="FILE", help="draw the config's [chart] as .svg or .png (matplotlib)"
    )


def run(args: argparse.Namespace) -> None:
    """Run a config file, and write its tables and chart. `args` is the parsed command line."""
    streams.protect_inputs(args.output, args.config)
    config = runner.read_experiment(
        args.config, Path(args.corpora), checksums=not args.skip_checksums
    )
    chart = args.chart and Chart(config, args.chart)
    tables = []
    with open_output(args.output) as file:
        for table in runner.run(config, Path(args.corpora)):
            tables.append(table)
            if not args.json:
                heading = f"## {table.title}\n\n" if table.title else ""
                file.write(f"{heading}{markdown(table.rows)}\n\n".encode())
                file.flush()
        if args.json:
            content = [table._asdict() for table in tables]
            file.write(f"{json.dumps(content, ensure_ascii=False, indent=2)}\n".encode())
    if chart:
        chart.draw(tables)
