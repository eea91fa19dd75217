// What every page shares: fitting a scene to its felt, parts that refresh, and a few buttons.

const SMALLEST = 6; // pixels to the em, which every size in a scene is a multiple of
const LARGEST = 25;
const PRINTING_NEEDS = 9;

/** Give a felt's scenes the largest size, up to `most`, at which each of them fits. */
export function fit(felt, most = LARGEST) {
  const scenes = [...felt.querySelectorAll(".scene")];
  if (!scenes.length || felt.closest("details:not([open])")) return most;
  felt.classList.add("fitting");
  const hidden = scenes.map((scene) => scene.hidden);
  scenes.forEach((scene) => (scene.hidden = false));
  const fits = (size) => {
    scenes.forEach((scene) => (scene.style.fontSize = `${size}px`));
    return scenes.every(
      (scene) => scene.scrollHeight <= scene.clientHeight && scene.scrollWidth <= scene.clientWidth,
    );
  };
  const largest = (low, high) => {
    if (fits(high)) return high;
    while (high > 1.05 * low) {
      const middle = Math.sqrt(low * high);
      if (fits(middle)) low = middle;
      else high = middle;
    }
    fits(low);
    return low;
  };
  felt.classList.remove("tight", "scrolls");
  const roomy = most >= PRINTING_NEEDS && fits(PRINTING_NEEDS);
  felt.classList.toggle("tight", !roomy);
  const size = largest(roomy ? PRINTING_NEEDS : SMALLEST, most);
  felt.classList.toggle("scrolls", !fits(size));
  felt.classList.remove("fitting");
  scenes.forEach((scene, at) => (scene.hidden = hidden[at]));
  return size;
}

const samples = new ResizeObserver((entries) => entries.forEach((entry) => fit(entry.target, 20)));
document.querySelectorAll(".felt.sample").forEach((felt) => samples.observe(felt));
document.addEventListener(
  "toggle",
  (event) => event.target.querySelectorAll(".felt.sample").forEach((felt) => fit(felt, 20)),
  true,
);

async function keepFresh(part) {
  let shown = null;
  for (;;) {
    await new Promise((done) => setTimeout(done, 1000 * part.dataset.seconds));
    if (document.hidden) continue;
    try {
      const reply = await fetch(part.dataset.live, { headers: { "Upcard-Part": "1" } });
      if (reply.headers.has("Upcard-Go")) return location.assign(reply.headers.get("Upcard-Go"));
      const html = await reply.text();
      if (reply.ok && html !== shown && !part.matches(":active")) part.innerHTML = shown = html;
      part.classList.toggle("stale", !reply.ok);
    } catch {
      part.classList.add("stale");
    }
  }
}
document.querySelectorAll("[data-live]").forEach(keepFresh);

let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.sure;
  // A second tap would start a second sitting, or set the same homework twice.
  if (event.timeStamp - sentAt < 1500 || (question && !confirm(question))) event.preventDefault();
  else sentAt = performance.now();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.back();
  if (event.target.closest("[data-print]")) print();
});
