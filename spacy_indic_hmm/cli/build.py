"""indic-hmm build"""

import argparse
import os
from pathlib import Path

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.building import build, find_recipes
from spacy_indic_hmm.recipes.library import Library
from spacy_indic_hmm.recipes.recipe import read_recipe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "recipes",
        nargs="*",
        metavar="RECIPE",
        help="names of bundled models, or TOML files (default: all the bundled models)",
    )
    parser.add_argument(
        "--corpora",
        default=os.environ.get("INDIC_HMM_CORPORA"),
        metavar="DIR",
        help="the folder that holds the recipes' corpora (default: $INDIC_HMM_CORPORA)",
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="DIR", help="where to write NAME.hmm"
    )


def run(args: argparse.Namespace) -> None:
    recipes = list(map(read_recipe, find_recipes(args.recipes)))
    if len({recipe.name for recipe in recipes}) < len(recipes):
        raise IndicHmmError("Two recipes have the same name, and so would their models.")
    if not args.corpora:
        raise IndicHmmError("Name the folder of corpora, with --corpora or $INDIC_HMM_CORPORA.")
    # A build takes minutes: find every missing file before the first one starts.
    libraries = [Library(recipe, Path(args.corpora)) for recipe in recipes]
    args.output.mkdir(parents=True, exist_ok=True)
    for recipe in recipes:
        model, path = build(recipe, libraries.pop(0)), args.output / f"{recipe.name}.hmm"
        storage.save(model, path)
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")
        for name, score in model.card["scores"].items():
            print(f"  {score:6.2f}  {name}", flush=True)
