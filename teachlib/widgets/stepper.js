// Mounts the player on a live widget. Python sends only the frames around the current one.
function render({ model, el }) {
  let sending = false;
  const player = createPlayer({
    setup: () => model.get("_setup"),
    count: () => model.get("_nearby").count,
    finished: () => model.get("_nearby").finished,
    frame: (index) => model.get("_nearby").frames[index],
    tell: (message) => model.send(message),
    // Paint first, then tell Python. ipywidgets keeps one update in flight and merges the
    // rest, so a held key builds no backlog.
    moved(index) {
      requestAnimationFrame(() => setTimeout(() => {
        sending = true;
        model.set("index", index);
        model.save_changes();
        sending = false;
      }));
    },
  });
  const show = () => sending || player.show(model.get("index"));
  model.on("change:index", show);
  for (const name of ["_nearby", "_setup"]) model.on(`change:${name}`, () => player.show());
  el.style.width = "100%";
  el.append(player.root);
  show();
  return player.stop;
}
export default { render };
