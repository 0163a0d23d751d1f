// Steps through frames that Python has drawn. Nothing in this folder knows how to cluster.
// `source` gives setup(), count(), finished() and frame(index). A live source also
// has moved(index), to fetch more frames, and tell(message), to report what the reader does.
const AUTOPLAY_PACE = 1400; // milliseconds for a step at 1×

function createPlayer(source) {
  const root = createControls();
  const panels = createPanels(root);
  const fullScreen = createFullScreen(root, labelButtons);
  let setup, frame, timer, praise;
  let index = 0;
  let drawn = {}; // the frame in the picture, and its index

  function isAtEnd() {
    return source.finished() && index >= source.count() - 1;
  }

  function labelButtons() {
    labelButton(part(root, "back"), "back", setup.words);
    labelButton(part(root, "next"), "next", setup.words);
    labelButton(part(root, "play"), timer ? "pause" : "play", setup.words);
    labelButton(part(root, "full"), fullScreen.isOn() ? "leave" : "full_screen", setup.words);
  }

  // The words change at once. The picture, which starts its motion as it was, follows them.
  function show(wanted = index) {
    if (setup !== source.setup()) {
      setup = source.setup();
      applySetup(root, setup);
      labelButtons();
    }
    index = source.finished() ? Math.min(wanted, source.count() - 1) : wanted;
    const next = source.frame(index);
    if (!next) return; // it is on its way, and show() will be called again
    showPlace();
    if (next !== frame) {
      frame = next;
      part(root, "caption").textContent = frame.caption;
      showVerdict(root, praise?.index === index ? praise.words : "", true);
      if (drawn.frame) afterPaint(showPicture);
      else showPicture();
    }
    if (isAtEnd() || frame.question) autoplay(false);
  }

  function showPlace() {
    const last = source.count() - 1;
    const total = `${last + setup.counts_from}${source.finished() ? "" : "+"}`;
    Object.assign(part(root, "slider"), { max: last, value: index });
    part(root, "count").textContent = `${index + setup.counts_from} / ${total}`;
    part(root, "back").setAttribute("aria-disabled", index === 0);
    part(root, "next").setAttribute("aria-disabled", isAtEnd());
  }

  function showPicture() {
    if (frame === drawn.frame) return;
    const hadFocus = root.matches(":focus-within");
    panels.show(frame, setup, index === drawn.index + 1);
    part(root, "key").innerHTML = frame.key;
    part(root, "tip").hidden = true;
    root.toggleAttribute("data-asking", Boolean(frame.question));
    root.dataset.index = index;
    drawn = { frame, index };
    if (hadFocus && !root.matches(":focus-within")) root.focus({ preventScroll: true });
  }

  // Says whether it moved.
  function go(wanted) {
    const before = index;
    show(Math.max(0, wanted));
    source.moved?.(index);
    if (praise?.index !== index) praise = null;
    return index !== before;
  }

  function step(by) {
    autoplay(false);
    return go(index + by);
  }

  function autoplay(on) {
    clearInterval(timer);
    timer = on ? setInterval(tick, AUTOPLAY_PACE / part(root, "speed").value) : null;
    if (setup) labelButtons();
  }

  function tick() {
    if (!root.isConnected) autoplay(false);
    else if (source.frame(index)) go(index + 1);
  }

  function toggleAutoplay() {
    if (timer) return autoplay(false);
    autoplay(true);
    go(isAtEnd() ? 0 : index + 1);
  }

  function answer(pick, otherwise = setup.words.wrong) {
    const { right, wrong, forks } = frame.question;
    if (!right.includes(pick)) return showVerdict(root, wrong[pick] ?? otherwise, false);
    const isFork = forks.includes(pick);
    const words = isFork && !source.tell ? setup.words.right_tied : setup.words.right;
    praise = { index: index + 1, words };
    if (isFork && source.tell) source.tell({ follow: pick, index });
    else step(1);
  }

  function hold() {
    autoplay(false);
    panels.finish();
  }

  part(root, "back").onclick = () => step(-1);
  part(root, "next").onclick = () => step(1);
  part(root, "play").onclick = toggleAutoplay;
  part(root, "full").onclick = fullScreen.toggle;
  part(root, "slider").oninput = (event) => step(event.target.value - index);
  part(root, "speed").onchange = () => {
    autoplay(Boolean(timer));
    root.focus({ preventScroll: true });
  };
  // For a slide show, which passes a clicker's presses on.
  root.step = step;
  root.leaveFullScreen = fullScreen.leave;

  const player = {
    root,
    show,
    step,
    answer,
    hold,
    toggleAutoplay,
    goTo: (wanted) => wanted !== index && step(wanted - index),
    index: () => index,
    frame: () => frame,
    setup: () => setup,
  };
  watchKeys(root, player, panels, fullScreen);
  watchPointing(root, player);
  return player;
}
