"""What the explorers share: controls round a `Stepper`, and errors told in plain words."""

import warnings
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as widgets

from ..algorithms.points import Points
from ..algorithms.scaling import scale
from ..words import say
from .film import Film
from .stepper import Stepper


class Explorer(widgets.VBox):
    """`controls` holds the ipywidgets by name, and `result` is what they now give."""

    result: Any

    def __init__(self, points: Points, language: str) -> None:
        super().__init__()
        self.points, self.language = points, language
        self.controls: dict[str, Any] = {}
        self.message = widgets.HTML()

    def run(self) -> tuple[Film, int]:
        """Work out `result` from the controls. Returns its film, and the frame to show."""
        raise NotImplementedError

    def choice(self, name: str, options: Iterable[str], value: str | None = None) -> None:
        named = [(say(self.language, option), option) for option in options]
        self.add(name, widgets.Dropdown(options=named, value=value or named[0][1]))

    def add(self, name: str, control: Any) -> None:
        control.description = say(self.language, name)
        control.style.description_width = "initial"
        control.layout.width = "260px" if isinstance(control, widgets.IntSlider) else "auto"
        control.layout.margin = "2px 14px 2px 0"
        self.controls[name] = control

    def start(self) -> None:
        """Show the first result, and from then on follow the controls."""
        if len(self.points.columns) > 2:
            options = [(name, j) for j, name in enumerate(self.points.columns)]
            self.add("across", widgets.Dropdown(options=options, value=0))
            self.add("up", widgets.Dropdown(options=options, value=1))
        film, index = self.run()
        self.stepper = Stepper(film)
        self.stepper.index = index
        for name, control in self.controls.items():
            control.observe(lambda _, name=name: self.guarded(self.changed, name), "value")
        bar = widgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        self.children = [bar, self.message, self.stepper]
        self._dress()

    def changed(self, control: str) -> None:
        self.stepper.load(*self.run())

    def guarded(self, action: Callable[[Any], None], argument: Any) -> None:
        """Run a callback, and show what went wrong where the reader is looking."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                action(argument)
                words = " ".join(str(warning.message) for warning in caught)
            except Exception as error:
                words = say(self.language, "unchanged", error=error)
            except KeyboardInterrupt:
                words = say(self.language, "unchanged", error=say(self.language, "interrupted"))
        alert = f'<b role="alert" class="mathjax_ignore" style="color: #D55E00">{escape(words)}</b>'
        self.message.value = alert if words else ""

    def _dress(self) -> None:
        """Let the controls use the player's font, so that Chinese shows on any machine."""
        family = self.stepper.film.setup()["family"]
        name = "tl-font-" + family.split(",")[0]
        style = widgets.HTML(f"<style>.{name}, .{name} select {{ font-family: {family}; }}</style>")
        style.layout.display = "none"
        self.add_class(name)
        self.children = [*self.children, style]

    def __getitem__(self, control: str) -> Any:
        return self.controls[control].value

    @property
    def columns(self) -> list[str] | None:
        picked = ("across", "up") if "up" in self.controls else ()
        return [self.points.columns[self[name]] for name in picked] or None

    def scaled(self) -> Points:
        return self.points if self["scaling"] == "none" else scale(self.points, self["scaling"])

    def _ipython_display_(self) -> None:
        self.stepper.display_in(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.points)} rows)"
