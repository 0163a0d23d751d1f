"""What surrounds a lesson: the top bar, the contents, previous and next, and the slide controls."""

from html import escape
from urllib.parse import quote

from .lesson import Lesson, Section

PRESENT = '<button id="present">Present</button>'
SLIDE_BAR = """
<nav class="slide-bar" aria-label="Slides">
  <button id="slide-exit">Exit</button>
  <span class="slide-title">{title}</span>
  <span id="slide-more">more ↓</span>
  <button id="slide-first" aria-label="First slide" title="First slide (Home)">«</button>
  <button id="slide-back" aria-label="Go back" title="Go back (Page Up)">‹</button>
  <output id="slide-number"></output>
  <button id="slide-on" aria-label="Go on" title="Go on (Page Down)">›</button>
</nav>"""


def top_bar(page: str, home: str, course: str, tools: str = "") -> str:
    """It records the name that its page was written under, so that export knows its own files."""
    return f"""
<header class="top-bar" data-page="{quote(page)}">
  <a class="home" href="{quote(home)}">{escape(course)}</a>
  <button id="theme" aria-label="Light or dark" title="Light or dark"></button>
  {tools}
</header>"""


def lesson_page(lesson: Lesson, before: Lesson | None, after: Lesson | None) -> str:
    has_slide_types = any(_slide_type(section) for section in lesson.sections)
    sections = ""
    for section in lesson.sections:
        kind = _slide_type(section)
        if not has_slide_types and section.html.startswith(("<h1", "<h2", "<h3")):
            kind = "slide"
        sections += f'<section data-slide="{escape(kind)}">{section.html}</section>\n'
    return f"""
{_contents(lesson)}
<main class="lesson">{sections}</main>
<nav class="neighbours" aria-label="Lessons">
  {_neighbour(before, "prev", "← Previous lesson")}
  {_neighbour(after, "next", "Next lesson →")}
</nav>
{SLIDE_BAR.format(title=escape(lesson.title))}"""


def _slide_type(section: Section) -> str:
    return (section.cell["metadata"].get("slideshow", {}).get("slide_type") or "").strip("-")


def _contents(lesson: Lesson) -> str:
    items = ""
    for heading in lesson.headings:
        if heading.level <= 3:
            link = f'<a href="#{quote(heading.anchor)}">{escape(heading.words)}</a>'
            items += f'<li class="level-{heading.level}">{link}</li>'
    if not items:
        return ""
    return f'<details class="contents"><summary>In this lesson</summary><ol>{items}</ol></details>'


def _neighbour(lesson: Lesson | None, relation: str, words: str) -> str:
    if lesson is None:
        return ""
    label = f"<small>{words}</small> {escape(lesson.title)}"
    return f'<a rel="{relation}" href="{quote(lesson.page)}">{label}</a>'
