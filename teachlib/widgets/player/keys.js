// The keyboard, and a clicker, which sends Page Down and Page Up.
function watchKeys(root, player, panels, fullScreen) {
  const keys = {
    ArrowRight: () => player.step(1),
    ArrowDown: () => player.step(1),
    PageDown: () => player.step(1),
    ArrowLeft: () => player.step(-1),
    ArrowUp: () => player.step(-1),
    PageUp: () => player.step(-1),
    Home: () => player.goTo(0),
    End: () => player.step(1e6),
    " ": player.toggleAutoplay,
    f: fullScreen.toggle,
    1: () => panels.enlarge(0),
    2: () => panels.enlarge(1),
    3: () => panels.enlarge(2),
  };

  root.addEventListener("keydown", (event) => {
    panels.finish(); // any key cuts the motion short
    const isTaken = event.target.matches(event.key === " " ? "button, select" : "select");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    // With nothing to undo here, Escape is left to the page.
    const hasEscaped = event.key === "Escape" && (fullScreen.leave() || panels.enlarge(null));
    if (!hasEscaped && !keys[event.key]) return;
    keys[event.key]?.();
    event.preventDefault();
    event.stopPropagation();
  });

  // After a click on a button, Space should play, and not press that button again.
  root.addEventListener("click", (event) => {
    if (event.detail && !event.target.closest("select")) root.focus({ preventScroll: true });
  });
}
