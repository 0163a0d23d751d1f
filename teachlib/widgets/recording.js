// Puts a player, with all its frames, in place of the still picture beside this script.
async function mountRecording(packed) {
  const host = document.currentScript.parentElement;
  const binary = atob(packed.split(",")[1]), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { setup, frames } = await new Response(text).json();
  const player = createPlayer({
    setup: () => setup,
    count: () => frames.length,
    finished: () => true,
    frame: (index) => frames[index],
  });
  host.querySelector(".tl-still, .tl-player").replaceWith(player.root);
  player.show(0);
  if ("teachlibAlone" in document.body.dataset) player.root.focus();
}
