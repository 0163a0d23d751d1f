// Tells an explorer of clicks in the picture, and of what is dragged there.
const SHORTEST_DRAG = 4; // pixels

function watchEditing(root, player, tell) {
  const picture = part(root, "picture");
  let press = null;

  picture.addEventListener("pointerdown", (event) => {
    const svg = event.target.closest("[data-panel]");
    if (event.button || !svg?.querySelector("[data-area]") || !player.setup().editable) return;
    player.hold();
    const handle = nearestMarked(root, event, "[data-drag]");
    const { e: x, f: y } = handle?.transform.baseVal.consolidate().matrix ?? {};
    press = { event, svg, handle, home: [x, y], from: pointIn(svg, event) };
    picture.setPointerCapture(event.pointerId);
  });

  picture.addEventListener("pointermove", (event) => {
    if (!press?.svg.isConnected) return;
    const { clientX, clientY } = press.event;
    press.hasMoved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SHORTEST_DRAG;
    if (!press.handle || !press.hasMoved) return;
    const { x, y } = pointIn(press.svg, event);
    press.to = [press.home[0] + x - press.from.x, press.home[1] + y - press.from.y];
    press.handle.setAttribute("transform", `translate(${press.to})`);
  });

  picture.addEventListener("pointerup", () => {
    if (!press) return;
    const { svg, handle, from, to, hasMoved } = press;
    const where = { index: player.index(), width: svg.viewBox.baseVal.width };
    if (to) tell({ ...where, drop: to, handle: Number(handle.dataset.drag) });
    else if (!hasMoved) tell({ ...where, click: [from.x, from.y] });
    press = null;
  });

  // The browser cancels a press when it becomes a scroll.
  picture.addEventListener("pointercancel", () => {
    press?.handle?.setAttribute("transform", `translate(${press.home})`);
    press = null;
  });

  // A finger on a handle drags it, and anywhere else scrolls the page.
  const keepPageStill = (event) => press?.handle && event.preventDefault();
  picture.addEventListener("touchmove", keepPageStill, { passive: false });
}
