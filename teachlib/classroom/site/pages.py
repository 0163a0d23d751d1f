"""Notebook cells as plain HTML pages, which need no network and no script to be read."""

import re
from html import escape
from pathlib import Path

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from ...draw.fonts import web_font
from ...draw.source import Source
from ...files import asset, write_whole

SIGNATURE = '<meta name="generator" content="teachlib">'


class Renderer(IPythonRenderer):
    """Formulas become MathML, which browsers show by themselves."""

    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")


def _formula(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # latex2mathml's errors share no base class
        return f"<code>{escape(latex)}</code>"


def markdown(cell: NotebookNode, folder: Path) -> str:
    pictures = cell.get("attachments", {})
    renderer = Renderer(
        embed_images=True, exclude_anchor_links=True, path=str(folder), attachments=pictures
    )
    html = MarkdownWithMath(renderer).render(cell.source)
    return re.sub(r'(href="[^":]*)\.ipynb(["#])', r"\1.html\2", html)


def code(cell: NotebookNode) -> str:
    return Source(cell.source)._repr_html_()


def output(shown: NotebookNode) -> str:
    """One output of a notebook that the teacher trusts: its HTML is used as it is."""
    data = shown.get("data", {})
    if "text/html" in data:
        return data["text/html"]
    if "image/svg+xml" in data:
        return data["image/svg+xml"]
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            return f'<img alt="Figure" src="data:{kind};base64,{escape(data[kind])}">'
    if "text/latex" in data:
        return _formula(data["text/latex"].strip("$ \n"), "block")
    if "text/markdown" in data:
        return markdown(NotebookNode(source=data["text/markdown"]), Path())
    error = f"{shown.get('ename')}: {shown.get('evalue')}" if "ename" in shown else ""
    return f"<pre>{escape(shown.get('text') or data.get('text/plain') or error)}</pre>"


def table(rows: list[list[object]]) -> str:
    """A table whose first row is its header. Every cell is escaped."""
    lines = [
        "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row)
        for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
    ]
    return f'<table class="report"><tr>{"<tr>".join(lines)}</table>'


def write_page(path: Path, title: str, body: str, script: str = "", font: bool = False) -> None:
    """`font` embeds the page's Chinese characters, which takes a fifth of a second."""
    family, face = web_font(body if font else "")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(
        path,
        f'<!doctype html><html lang="en"><meta charset="utf-8">{SIGNATURE}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{face}{asset('classroom/site/page.css')}"
        f"body, pre, code {{ --family: {family}; }}"
        f"{HtmlFormatter().get_style_defs('.highlight')}</style>"
        f"<body>{body}<script>{script}</script></body></html>",
    )
