"""Parsing Java source."""

from functools import partial

from grader._base import syntax_tree
from grader._base.syntax_tree import name_of, text_of, walk

__all__ = ["name_of", "parse", "text_of", "walk"]

parse = partial(syntax_tree.parse, language="java")
