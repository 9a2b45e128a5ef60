"""Source as highlighted lines of HTML."""

from functools import lru_cache

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_for_filename
from pygments.util import ClassNotFound


@lru_cache(maxsize=64)
def highlighted_lines(path: str, text: str) -> list[Markup]:
    try:
        lexer = get_lexer_for_filename(path, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    # Pygments escapes the text, and closes its tags at the end of each line.
    html = pygments.highlight(text.rstrip(), lexer, HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.removesuffix("\n").split("\n")]
