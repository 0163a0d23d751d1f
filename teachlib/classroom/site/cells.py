"""Notebook cells and their outputs as fragments of HTML."""

import re
from html import escape
from pathlib import Path

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from ...draw.source import Source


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
