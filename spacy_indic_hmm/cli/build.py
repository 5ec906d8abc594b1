"""indic-hmm build"""

import argparse
import os
import warnings
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spacy_indic_hmm.catalogue.catalogue import check_files
from spacy_indic_hmm.cli import options
from spacy_indic_hmm.cli.models import left_out
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.model import Model, storage
from spacy_indic_hmm.recipes.building import build, find_recipes
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.detection.building import build_detector
from spacy_indic_hmm.recipes.detection.recipe import DetectorRecipe
from spacy_indic_hmm.recipes.kinds import AnyRecipe, read_any_recipe
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.transliteration.building import build_transliterator
from spacy_indic_hmm.tasks import Transliterator
from spacy_indic_hmm.text.keys import LATEST


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm build` to `parser`, the command's own subparser."""
    parser.add_argument(
        "recipes",
        nargs="*",
        metavar="RECIPE",
        help="names of bundled models, or TOML files (default: all that label words)",
    )
    parser.add_argument(
        "--corpora",
        default=os.environ.get("INDIC_HMM_CORPORA"),
        metavar="DIR",
        help="the folder that holds the recipes' corpora (default: $INDIC_HMM_CORPORA)",
    )
    options.add_checksums_option(parser)
    choice = parser.add_mutually_exclusive_group()
    options.add_tasks_option(choice, "all; tasks not named are kept from the model in --output")
    choice.add_argument(
        "--rescore",
        action="store_true",
        help="train nothing: score the model in --output again, and update its card",
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="DIR", help="where to write NAME.hmm"
    )


def run(args: argparse.Namespace) -> None:
    """Build and save each recipe's model, and print scores. `args` is the parsed command line."""
    recipes = list(map(read_any_recipe, find_recipes(args.recipes)))
    if len({recipe.name for recipe in recipes}) < len(recipes):
        raise IndicHmmError(
            "Two recipes have the same name, so one model would overwrite the other."
        )
    if not args.corpora:
        raise IndicHmmError("Name the folder of corpora, with --corpora or $INDIC_HMM_CORPORA.")
    # A build takes minutes or hours, so everything that is missing is named before it starts.
    if not args.rescore and any(isinstance(x, Recipe) and x.transformers for x in recipes):
        _warn_without_teacher_extra()
    needs = [need for recipe in recipes for need in recipe.needs]
    check_files(needs, Path(args.corpora), checksums=not args.skip_checksums)
    keeps = args.tasks or args.rescore
    olds = [_old(recipe, args.tasks or [], args.output) if keeps else None for recipe in recipes]
    args.output.mkdir(parents=True, exist_ok=True)
    for recipe in recipes:
        card = _build(recipe, args, olds.pop(0), path := args.output / f"{recipe.name}.hmm")
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")
        for name, score in card["scores"].items():
            print(f"  {score:6.2f}  {name}", flush=True)
        for line in left_out(card):
            print(f"  {line}", flush=True)


def _build(
    recipe: AnyRecipe, args: argparse.Namespace, old: Model | None, path: Path
) -> dict[str, Any]:
    """Build the model of `recipe`, save it at `path`, and give its card."""
    folder = Path(args.corpora)
    if isinstance(recipe, DetectorRecipe):
        (detector := build_detector(recipe, folder)).save(path)
        return detector.card
    if isinstance(recipe, Recipe):
        model = build(recipe, Library(recipe, folder), args.tasks or (), old)
    else:
        model = build_transliterator(recipe, folder, old if args.rescore else None)
    storage.save(model, path, zlib.Z_BEST_COMPRESSION, whole=False)
    return model.card


def _warn_without_teacher_extra() -> None:
    """Warn if torch or transformers is missing. A build with cached labels needs neither."""
    if missing := [name for name in ("torch", "transformers") if not find_spec(name)]:
        warnings.warn(
            f"The teachers need {' and '.join(missing)}, unless their labels are cached. "
            "Install with: pip install torch transformers",
            IndicHmmWarning,
            stacklevel=1,
        )


def _old(recipe: AnyRecipe, tasks: list[str], folder: Path) -> Model:
    """Load the model already in `folder`, from which every task but `tasks` is kept."""
    if isinstance(recipe, DetectorRecipe):
        raise IndicHmmError("A detector is always built whole. Drop --tasks and --rescore.")
    own = [Transliterator.name]
    if isinstance(recipe, Recipe):
        own = [task for one in (recipe, *recipe.adds) for task in one.tasks]
    for name in tasks:
        choose(f"A task of {recipe.name}", name, own)
    if not (path := folder / f"{recipe.name}.hmm").is_file():
        raise IndicHmmError(f"There is no model {path} to keep tasks from. Build all of it first.")
    if (model := storage.load(path)).text_keys != LATEST:
        raise IndicHmmError(
            f"{path} has older text keys (word normalisation). Build all of it again."
        )
    return model
