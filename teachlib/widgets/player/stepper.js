// Mounts the player on a live widget. Python sends only the frames around the current one.
function render({ model, el }) {
  let known = null; // the index as Python last knew it; the player may have gone on since
  let frames = {};
  const player = createPlayer({
    setup: () => model.get("_setup"),
    count: () => model.get("_nearby").count,
    finished: () => model.get("_nearby").finished,
    frame: (index) => frames[index],
    moved: () => afterPaint(sendIndex),
    tell,
  });
  const closing = new AbortController();
  const askKernel = watchKernel(model, player.root, closing.signal);
  watchEditing(player.root, player, tell);

  function tell(message) {
    model.send(message);
    askKernel();
  }

  // ipywidgets keeps one update in flight and merges the rest, so a held key builds no backlog.
  function sendIndex() {
    known = player.index();
    model.set("index", known);
    model.save_changes();
    askKernel();
  }

  // A frame that is sent again keeps its identity, so that it is not drawn again.
  function takeFrames() {
    const kept = frames;
    frames = {};
    for (const [index, frame] of Object.entries(model.get("_nearby").frames)) {
      frames[index] = kept[index]?.serial === frame.serial ? kept[index] : frame;
    }
  }

  // The still that stands in for this widget is another output, which any front end may show.
  const hiding = document.createElement("style");
  function hideSpare() {
    hiding.textContent = `[data-spare="${model.get("_spare")}"] { display: none; }`;
  }

  function update() {
    takeFrames();
    player.show(model.get("index") === known ? player.index() : model.get("index"));
    known = model.get("index");
  }

  for (const name of ["index", "_nearby", "_setup"]) model.on(`change:${name}`, update);
  model.on("change:_spare", hideSpare);
  el.style.width = "100%";
  el.append(player.root, hiding);
  hideSpare();
  update();
  return () => {
    player.hold();
    closing.abort();
  };
}

export default { render };
