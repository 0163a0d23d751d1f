// Shows a frame's panels side by side, or one of them: enlarged, or alone on a phone.
const NARROWEST_FOR_ALL = 560; // pixels

function createPanels(root) {
  const picture = part(root, "picture");
  const titles = part(root, "titles");
  let frame, setup;
  let chosen = null; // the panel that the reader wants alone
  let isNarrow = false;
  let lastStep = -Infinity;

  function show(nextFrame, nextSetup, isForward) {
    const isFirst = !frame;
    [frame, setup] = [nextFrame, nextSetup];
    if (isFirst) measure();
    // A question cannot be answered from another panel.
    if (frame.question && chosen !== null) chosen = frame.main;
    finishMotion(picture);
    const before = [...picture.children];
    draw();
    if (isFirst) return;
    const time = motionTime(performance.now() - lastStep);
    lastStep = performance.now();
    for (const [i, after] of [...picture.children].entries()) {
      const isSamePanel = before[i]?.dataset.panel === after.dataset.panel;
      if (time && isSamePanel) move(before[i], after, time, isForward);
    }
  }

  function draw() {
    const alone = chosen ?? (isNarrow ? frame.main : null);
    const size = isNarrow ? "narrow" : alone === null ? "together" : "wide";
    const shown = alone === null ? [...frame.panels.keys()] : [alone];
    picture.innerHTML = shown.map((i) => panelHtml(i, size)).join("");
    for (const svg of picture.children) {
      svg.setAttribute("aria-label", frame.panels[svg.dataset.panel].title);
    }
    for (const answer of frame.question ? picture.querySelectorAll("[data-pick]") : []) {
      answer.setAttribute("tabindex", 0);
      answer.setAttribute("role", "button");
    }
    frame.panels.forEach((panel, i) => drawTitle(panel, i, i === alone));
  }

  function panelHtml(i, size) {
    const width = frame.panels[i].widths[size];
    const role = frame.question ? "group" : "img";
    return `<svg data-panel="${i}" viewBox="0 0 ${width} ${setup.height}" role="${role}"
      style="flex-grow: ${width}">${frame.panels[i].drawings[width]}</svg>`;
  }

  function drawTitle(panel, i, isAlone) {
    const button = titles.children[i] ?? titles.appendChild(document.createElement("button"));
    button.textContent = panel.title;
    button.title = fillIn(setup.words[isAlone ? "shrink" : "enlarge"], { key: i + 1 });
    button.style.setProperty("--share", panel.widths.together);
    button.disabled = frame.panels.length === 1;
    button.setAttribute("aria-pressed", isAlone);
    button.onclick = () => enlarge(i);
  }

  // Asking for the enlarged panel again, or for null, brings all back. Says if anything changed.
  function enlarge(i) {
    if (i === null ? chosen === null : !frame?.panels[i]) return false;
    chosen = i === chosen && !isNarrow ? null : i;
    draw();
    return true;
  }

  function measure() {
    const wasNarrow = isNarrow;
    if (root.offsetWidth) isNarrow = root.offsetWidth < NARROWEST_FOR_ALL; // 0 while it is hidden
    root.toggleAttribute("data-narrow", isNarrow);
    return isNarrow !== wasNarrow;
  }

  // Watching the controls, whose height a new drawing leaves alone, avoids a loop of resizing.
  new ResizeObserver(() => {
    requestAnimationFrame(() => frame && measure() && draw());
  }).observe(part(root, "controls"));

  return { show, enlarge, finish: () => finishMotion(picture) };
}
