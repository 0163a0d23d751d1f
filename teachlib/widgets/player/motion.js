// Moves elements from one drawing to the next, as Python has marked them: see draw/marks.py.
const LONGEST_MOTION = 460; // milliseconds
const SHORTEST_MOTION = 120; // anything quicker would only flicker
const GLIDING = ["transform", "d", "fill", "stroke", "stroke-width"];

// Steps in quick succession get less time each, and those of a held key get none.
function motionTime(sinceLastStep) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const time = Math.min(LONGEST_MOTION, 0.8 * sinceLastStep);
  return time < SHORTEST_MOTION ? 0 : time;
}

function finishMotion(picture) {
  for (const animation of picture.getAnimations({ subtree: true })) animation.finish();
  for (const leaving of picture.querySelectorAll(".tl-leaving")) leaving.remove();
}

// `before` is the panel's last drawing, and `after` the one that has just replaced it.
function move(before, after, time, isForward) {
  function animate(element, keyframe, start, end) {
    const timing = { delay: start * time, duration: (end - start) * time };
    return element.animate([keyframe], { ...timing, easing: "ease-in-out", fill: "backwards" });
  }

  // Where something also enters, the rest makes way for it first.
  const glideEnd = after.querySelector(".tl-copies, .tl-newest") ? 0.4 : 1;
  for (const [old, element] of namesakes(before, after, "data-glide")) {
    const changed = GLIDING.filter((name) => old.getAttribute(name) !== element.getAttribute(name));
    const styles = changed.map((name) => [camelCase(name), asStyle(old, name)]);
    if (styles.length) animate(element, { ...Object.fromEntries(styles), offset: 0 }, 0, glideEnd);
  }
  // The new is nearly solid before the old goes, so that what stays the same does not dim.
  for (const [old, element] of namesakes(before, after, "data-fade")) {
    if (old.isEqualNode(element)) continue;
    old.removeAttribute("data-fade");
    old.classList.add("tl-leaving");
    element.before(old);
    animate(element, { opacity: 0, offset: 0 }, 0, 0.8 * glideEnd);
    animate(old, { opacity: 1, offset: 0 }, 0.3 * glideEnd, glideEnd).onfinish = () => old.remove();
  }
  for (const element of isForward ? after.querySelectorAll("[data-from]") : []) {
    const styles = element.dataset.from.split("; ").map((style) => style.split(": "));
    const [start, end] = element.dataset.during.split(" ").map(Number);
    animate(element, { ...Object.fromEntries(styles), offset: 0 }, start, end);
  }
}

// The pairs of an old element and a new one that have the same name in this attribute.
function namesakes(before, after, attribute) {
  const olds = new Map();
  for (const old of before.querySelectorAll(`[${attribute}]`)) {
    olds.set(old.getAttribute(attribute), old);
  }
  const news = [...after.querySelectorAll(`[${attribute}]`)];
  const pairs = news.map((element) => [olds.get(element.getAttribute(attribute)), element]);
  return pairs.filter(([old]) => old);
}

// SVG's attributes and CSS write the same things a little differently.
function asStyle(element, name) {
  if (name === "d") return `path("${element.getAttribute("d")}")`;
  if (name !== "transform") return element.getAttribute(name) ?? "inherit";
  const { a, b, c, d, e, f } = element.transform.baseVal.consolidate()?.matrix ?? new DOMMatrix();
  return `matrix(${[a, b, c, d, e, f]})`;
}

function camelCase(name) {
  return name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
}
