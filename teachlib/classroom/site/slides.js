// "Present" shows one slide at a time, by the slide types that JupyterLab lets you set on cells.
const slides = [];
for (const cell of document.querySelectorAll("section[data-slide]")) {
  const type = cell.dataset.slide;
  if (type === "skip" || type === "notes") continue;
  if (!slides.length || type === "slide" || type === "subslide") slides.push([cell]);
  else if (type === "fragment") slides.push([...slides.at(-1), cell]);
  else slides.at(-1).push(cell);
}
let at = 0;

function present(index) {
  at = Math.max(0, Math.min(index, slides.length - 1));
  document.body.classList.add("presenting");
  for (const cell of document.querySelectorAll("section")) {
    cell.classList.toggle("shown", slides[at].includes(cell));
  }
  scrollTo(0, 0);
}

document.querySelector("#present").onclick = (event) => {
  present(0);
  event.target.blur();
};
document.onkeydown = ({ key, target }) => {
  if (!document.body.classList.contains("presenting")) return;
  if (key === "Escape") return document.body.classList.remove("presenting");
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
  if (!by) return;
  // A player on the slide takes the presses until it has no more steps that way.
  const player = document.querySelector(".shown .tl-player");
  if (!player || player.contains(target) || !player.step(by)) present(at + by);
  return false;
};
