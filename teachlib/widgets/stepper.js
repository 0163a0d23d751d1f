// Mounts the player on a live widget. Python sends only the frames around the current one.
function render({ model, el }) {
  let sending = false;
  const player = createPlayer({
    setup: () => model.get("_setup"),
    count: () => model.get("_reel").count,
    finished: () => model.get("_reel").finished,
    frame: (index) => model.get("_reel").frames[index],
    tell: (message) => model.send(message),
    // ipywidgets keeps one update in flight and merges the rest, so a held key has no backlog.
    moved(index) {
      sending = true;
      model.set("index", index);
      model.save_changes();
      sending = false;
    },
  });
  const show = () => sending || player.show(model.get("index"));
  for (const name of ["index", "_reel", "_setup"]) model.on(`change:${name}`, show);
  el.style.width = "100%";
  el.append(player.root);
  show();
  return player.stop;
}
export default { render };
