// Says so when Python stops answering, since a live player then shows less than its controls say.
const PATIENCE = 2500; // milliseconds

function watchKernel(model, root, signal) {
  let waiting = null;

  function say(name) {
    part(root, "notice").textContent = name ? model.get("_setup").words[name] : "";
    root.toggleAttribute("data-unheard", Boolean(name));
  }

  // The kernel takes messages in order, so its reply also means that it has dealt with the rest.
  function ask() {
    if (waiting && !root.hasAttribute("data-unheard")) return;
    waiting ??= setTimeout(() => say("unheard"), PATIENCE);
    model.send({ ping: true });
  }

  function hear() {
    clearTimeout(waiting);
    waiting = null;
    say(null);
  }

  model.on("msg:custom", hear);
  // The widget manager tells of a restart or a lost connection, and of one that has come back.
  model.on("comm_live_update", () => {
    say("unheard");
    ask();
  });
  const onChange = (event) => event.target.closest(".tl-explorer")?.contains(root) && ask();
  document.addEventListener("change", onChange, { signal });
  return ask;
}
