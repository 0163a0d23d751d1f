// Puts a player, with all its frames, in place of the still picture beside this script.
async function mountRecording(packed) {
  const host = document.currentScript.parentElement;
  const { setup, pieces, frames } = await unpack(packed);

  // Frames have much in common, so a drawing is a list of numbers of pieces, each stored once.
  function assemble(frame) {
    for (const { drawings } of frame.panels) {
      for (const [width, drawing] of Object.entries(drawings)) {
        if (Array.isArray(drawing)) drawings[width] = drawing.map((i) => pieces[i]).join("");
      }
    }
    return frame;
  }

  const player = createPlayer({
    setup: () => setup,
    count: () => frames.length,
    finished: () => true,
    frame: (index) => assemble(frames[index]),
  });
  host.querySelector(".tl-still, tl-player").replaceWith(player.root);
  player.show(0);
  if ("teachlibAlone" in document.body.dataset) player.root.focus();
}

function unpack(packed) {
  const binary = atob(packed.split(",")[1]);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const text = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}
