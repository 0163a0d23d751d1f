// Shows frames that Python has drawn. Nothing here knows how to cluster.
// `source` gives setup(), count(), finished() and frame(index). A live source also
// has moved(index), to fetch more frames, and tell(message), to report clicks and drags.
function createPlayer(source) {
  const root = document.createElement("div");
  root.className = "tl-player tex2jax_ignore mathjax_ignore";
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
  root.innerHTML = `<style></style>
    <div class="tl-controls">
      <button class="tl-back"></button><button class="tl-next"></button>
      <button class="tl-play"></button>
      <input class="tl-slider" type="range" min="0" value="0"><span class="tl-count"></span>
      <select class="tl-speed">
        <option value="0.5">0.5×<option value="1" selected>1×
        <option value="2">2×<option value="4">4×<option value="10">10×
      </select>
      <button class="tl-full_screen"></button>
    </div>
    <div class="tl-picture"></div><div class="tl-tip" hidden></div>
    <p class="tl-words" aria-live="polite" aria-atomic="true">
      <b class="tl-verdict"></b> <span class="tl-caption"></span></p>
    <p class="tl-key"></p>`;
  const part = (name) => root.querySelector(`.tl-${name}`);
  const fill = (words, values) => words.replace(/{(\w+)}/g, (_, name) => values[name]);
  let setup, frame, timer, dragged, praise, index = 0;
  const atEnd = () => source.finished() && index >= source.count() - 1;

  function applySetup() {
    setup = source.setup();
    root.querySelector("style").textContent = setup.css;
    root.style.fontFamily = setup.family;
    root.lang = setup.language;
    root.setAttribute("aria-label", setup.words.player);
    for (const name of ["slider", "speed"]) part(name).setAttribute("aria-label", setup.words[name]);
    for (const name of ["back", "next", "full_screen"]) part(name).textContent = setup.words[name];
    part("play").textContent = setup.words[timer ? "pause" : "play"];
  }

  // Only the picture and the words are replaced, so the keyboard focus stays where it is.
  function show(wanted = index) {
    if (setup !== source.setup()) applySetup();
    index = source.finished() ? Math.min(wanted, source.count() - 1) : wanted;
    const next = source.frame(index);
    if (!next) return; // it is on its way, and show() will be called again
    const total = source.count() - 1 + (source.finished() ? "" : "+");
    Object.assign(part("slider"), { max: source.count() - 1, value: index });
    part("count").textContent = `${index} / ${total}`;
    part("back").setAttribute("aria-disabled", index === 0);
    part("next").setAttribute("aria-disabled", atEnd());
    if (next.picture !== frame?.picture || next.caption !== frame?.caption) {
      part("picture").innerHTML = next.picture;
      part("key").innerHTML = next.key;
      part("caption").textContent = next.caption;
      part("verdict").textContent = praise?.index === index ? praise.words : "";
      part("tip").hidden = true;
    }
    frame = next;
    root.dataset.index = index;
    root.classList.toggle("tl-asking", Boolean(frame.question));
    root.classList.toggle("tl-editable", Boolean(setup.editable));
    if (atEnd() || frame.question) autoplay(false);
  }

  function go(wanted) {
    const before = index;
    show(Math.max(0, wanted));
    source.moved?.(index);
    if (praise?.index !== index) praise = null;
    return index !== before;
  }

  function autoplay(on) {
    clearInterval(timer);
    const tick = () => (root.isConnected ? source.frame(index) && go(index + 1) : autoplay(false));
    timer = on ? setInterval(tick, 1200 / part("speed").value) : null;
    part("play").textContent = setup.words[on ? "pause" : "play"];
  }

  function toggleAutoplay() {
    if (!timer && atEnd()) go(0);
    autoplay(!timer);
  }

  const step = (by) => (autoplay(false), go(index + by));
  const fullScreen = () =>
    document.fullscreenElement === root ? document.exitFullscreen() : root.requestFullscreen();
  const keys = {
    ArrowRight: () => step(1), ArrowDown: () => step(1), PageDown: () => step(1),
    ArrowLeft: () => step(-1), ArrowUp: () => step(-1), PageUp: () => step(-1),
    Home: () => step(-index), End: () => step(1e6), " ": toggleAutoplay, f: fullScreen,
  };
  root.step = step; // lets a slide show pass a clicker's presses on
  root.onkeydown = (event) => {
    const taken = event.target.matches(event.key === " " ? "button, select" : "select");
    if (taken || !keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (keys[event.key]() !== false || !root.closest(".presenting")) event.stopPropagation();
  };
  part("back").onclick = () => step(-1);
  part("next").onclick = () => step(1);
  part("play").onclick = toggleAutoplay;
  part("full_screen").onclick = fullScreen;
  part("slider").oninput = (event) => step(event.target.value - index);
  part("speed").onchange = () => (autoplay(Boolean(timer)), root.focus({ preventScroll: true }));
  root.onclick = (event) => {
    if (event.detail && !event.target.closest("select")) root.focus({ preventScroll: true });
  };

  // Pointing: hover over the matrix, answer a question, or drag a centre.
  const within = (svg, event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  function cellAt(event) {
    if (!frame?.grid) return null;
    const [left, top, width, height] = frame.grid;
    const { x, y } = within(part("matrix"), event);
    const row = Math.floor((y - top) / height), column = Math.floor((x - left) / width);
    const [a, b] = [frame.ids[row], frame.ids[column]];
    const value = column < row && setup.cells.rows[a]?.split(" ")[b];
    if (!value) return null;
    const labels = setup.cells.labels;
    const words = fill(setup.words.cell, { row: labels[a], column: labels[b], value });
    const outline = `M${left + column * width} ${top + row * height}h${width}v${height}h${-width}z`;
    return { row, column, words, outline, pick: `${a},${b}` };
  }

  function hover(event) {
    const cell = cellAt(event), tip = part("tip"), corner = root.getBoundingClientRect();
    part("cursor")?.setAttribute("d", cell?.outline ?? "");
    if (cell && frame.follows) return step((cell.row * (cell.row - 1)) / 2 + cell.column - index);
    tip.hidden = !cell;
    tip.textContent = cell?.words ?? "";
    tip.style.left = `${Math.min(event.clientX - corner.left + 12, corner.width - tip.offsetWidth)}px`;
    tip.style.top = `${event.clientY - corner.top - 36}px`;
  }

  function answer(pick, whyWrong) {
    const place = frame.question.right.indexOf(pick);
    if (place < 0) return void (part("verdict").textContent = whyWrong);
    const otherTie = place > 0 && frame.grid;
    praise = { index: index + 1, words: setup.words[otherTie && !source.tell ? "right_tied" : "right"] };
    if (otherTie && source.tell) source.tell({ follow: pick, index });
    else step(1);
  }

  const picture = part("picture");
  picture.onpointerdown = (event) => {
    if (event.button) return;
    const cell = cellAt(event), centre = event.target.closest("[data-centre]");
    const j = centre?.dataset.centre;
    if (frame.question && cell) answer(cell.pick, fill(setup.words.wrong_cell, { pair: cell.words }));
    else if (frame.question && centre) answer(j, frame.question.wrong[j]);
    else if (setup.editable && centre) {
      autoplay(false);
      const from = within(picture.firstChild, event), at = centre.transform.baseVal[0].matrix;
      dragged = { centre, j: Number(j), dx: at.e - from.x, dy: at.f - from.y };
      picture.setPointerCapture(event.pointerId);
    } else if (setup.editable && picture.firstChild.contains(event.target)) {
      const { x, y } = within(picture.firstChild, event);
      source.tell({ click: [x, y], index });
    } else hover(event);
  };
  picture.onpointermove = (event) => {
    if (!dragged) return hover(event);
    const { x, y } = within(picture.firstChild, event);
    dragged.to = [x + dragged.dx, y + dragged.dy];
    dragged.centre.setAttribute("transform", `translate(${dragged.to})`);
  };
  picture.onpointerup = picture.onpointercancel = () => {
    if (dragged?.to) source.tell({ drop: dragged.to, centre: dragged.j, index });
    dragged = null;
  };
  picture.onpointerleave = () => (part("tip").hidden = true);

  return { root, show, stop: () => autoplay(false) };
}
