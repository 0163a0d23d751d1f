// Fills the screen, or where the browser will not allow that, as on an iPhone, the window.
function createFullScreen(root, onChange) {
  const isOn = () => root.hasAttribute("data-full");

  function mark(on) {
    root.toggleAttribute("data-full", on);
    onChange();
  }

  async function enter() {
    try {
      await root.requestFullscreen();
    } catch {
      // A popover escapes the boxes in which JupyterLab would keep a merely fixed element.
      root.setAttribute("popover", "manual");
      root.showPopover?.();
    }
    mark(true);
    root.focus({ preventScroll: true });
  }

  // Says whether there was anything to leave.
  function leave() {
    if (!isOn()) return false;
    if (root.matches(":fullscreen")) document.exitFullscreen();
    root.removeAttribute("popover");
    mark(false);
    return true;
  }

  root.addEventListener("fullscreenchange", () => mark(root.matches(":fullscreen")));
  return { isOn, leave, toggle: () => leave() || enter() };
}
