// The table. It shows what the server sends and passes on what the trainee does: it knows no rule.

// The address of the page's own copy, with its version, so that the module runs only once.
const { fit } = await import(document.querySelector("script[src*='pages.js']").src);

const UNSENT = "upcard-unsent";
const MOST_CHIPS = 60;
const REPLY_WAIT = 8000;
const AWAY_TOO_LONG = 20_000;
// A tap that comes sooner than this was meant for what was there before.
const SETTLING = { asking: 200, missed: 500, reading: 200, notice: 200 };

const table = document.getElementById("table");
const trouble = document.getElementById("trouble");
const find = (selector) => table.querySelector(selector);

let stage;
let askedAt = 0;
let timers = [];
let sending = false;
let dealtSize = null; // so that cards keep their size between a question's frames and the question

function later(milliseconds, work) {
  timers.push(setTimeout(work, milliseconds));
}

function show() {
  timers.forEach(clearTimeout);
  timers = [];
  stage = find(".stage");
  const { phase, elapsed, secondsLeft } = stage.dataset;
  askedAt = performance.now() - elapsed;
  if (phase === "paused") return send({ action: "resume" });
  const size = find(".felt") && fit(find(".felt"), dealtSize ?? undefined);
  dealtSize = phase === "dealing" ? size : null;
  later(SETTLING[phase] ?? 0, () => (stage.dataset.ready = ""));
  if (phase === "dealing") playFrames();
  if (phase === "missed") navigator.userActivation?.hasBeenActive && navigator.vibrate?.(60);
  if (secondsLeft) countDown(performance.now() + 1000 * secondsLeft);
  find(".pace")?.animate(
    { transform: ["scaleX(1)", "scaleX(0)"] },
    { duration: Number(find(".pace").dataset.target), delay: -elapsed, fill: "forwards" },
  );
  if (matchMedia("(hover: hover)").matches) find("input")?.focus({ preventScroll: true });
  const said = [...table.querySelectorAll("[data-say]")].map((part) => part.textContent);
  document.getElementById("said").textContent = said.join(" ");
}

function playFrames() {
  const frames = [...table.querySelectorAll(".scene")];
  const each = 1000 * stage.dataset.frameSeconds;
  frames.forEach((shown, at) =>
    later(at * each, () => frames.forEach((frame) => (frame.hidden = frame !== shown))),
  );
  later(frames.length * each, () => send({ action: "dealt" }));
}

function countDown(end) {
  const left = end - performance.now();
  find(".place-text").textContent = `${Math.max(Math.ceil(left / 1000), 0)} s left`;
  if (left <= 0) send({ action: "look" });
  later(200, () => countDown(end));
}

function remember(request) {
  try {
    if (request) sessionStorage.setItem(UNSENT, JSON.stringify(request));
    else sessionStorage.removeItem(UNSENT);
  } catch {
    // Without storage, a request still gets through unless the page is reloaded first.
  }
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(UNSENT));
  } catch {
    return null;
  }
}

/** Repeats the request until there is a reply. The server heeds each step only once. */
async function send(fields) {
  if (sending) return;
  sending = true;
  delete stage.dataset.ready;
  const request = { step: stage.dataset.step, ...fields };
  remember(request);
  for (let wait = 500; !(await tryToSend(request)); wait = Math.min(2 * wait, 3000)) {
    await new Promise((done) => setTimeout(done, wait));
  }
}

async function tryToSend(request) {
  let reply, text;
  try {
    reply = await fetch("/play", {
      method: "POST",
      headers: { "Upcard-Part": "1" },
      body: new URLSearchParams({ ...request, csrf: table.dataset.csrf }),
      signal: AbortSignal.timeout?.(REPLY_WAIT),
    });
    text = await reply.text();
  } catch {
    return tell("No connection. Your answer is kept, and will be sent when it is back.");
  }
  if (reply.status >= 500 || reply.status === 429 || reply.status === 408) {
    const own = reply.headers.get("Content-Type")?.startsWith("text/plain");
    return tell(own ? `${text} Trying again…` : "The server is not answering. Trying again…");
  }
  remember(null);
  if (reply.status !== 200) {
    location.replace(reply.headers.get("Upcard-Go") ?? "/play");
    return true;
  }
  trouble.hidden = true;
  table.innerHTML = text;
  sending = false;
  show();
  return true;
}

function tell(problem) {
  trouble.textContent = problem;
  trouble.hidden = false;
  return false;
}

function answer(text) {
  const milliseconds = Math.round(performance.now() - askedAt);
  if (text.trim()) send({ action: "answer", answer: text, milliseconds });
}

function press(control) {
  const [does, entry, hand] = [control.dataset, find("input"), find(".in-hand")];
  const ready = "ready" in stage.dataset;
  if (sending || control.closest("[inert]") || control.disabled) return;
  if ("type" in does) {
    entry.value = (entry.value + does.type).slice(0, entry.maxLength);
  } else if ("soft" in does) {
    const word = "soft ";
    entry.value = entry.value.startsWith(word) ? entry.value.slice(word.length) : word + entry.value;
  } else if ("erase" in does) {
    if (hand) hand.lastChild?.remove();
    else entry.value = entry.value.replace(/([a-z]+ ?|.)$/i, "");
  } else if ("chip" in does) {
    if (hand.children.length >= MOST_CHIPS) return;
    const chip = control.querySelector("svg").cloneNode(true);
    chip.dataset.value = does.chip;
    chip.classList.toggle("same", hand.lastChild?.dataset.value === does.chip);
    const height = hand.offsetHeight;
    hand.append(chip);
    hand.scrollTop = hand.scrollHeight;
    if (hand.offsetHeight !== height) fit(find(".felt"));
  } else if ("enter" in does) {
    answer(hand ? [...hand.children].map((chip) => chip.dataset.value).join(" ") : entry.value);
  } else if ("answer" in does && ready) {
    control.classList.add("chosen");
    answer(does.answer);
  } else if ("action" in does && ready) {
    send({ action: does.action });
  }
}

table.addEventListener("click", (event) => {
  const control = event.target.closest("button, [data-answer]");
  if (!control) return;
  press(control);
  // After a click, Enter should give the answer and not press that button again.
  if (event.detail) control.blur();
});

/** The keys that a press could mean. The second is its place, for a layout that is not Latin. */
function keysOf(event) {
  const key = event.key === " " ? "Space" : event.key;
  if (key.length > 1) return [key];
  const placed = /^\p{L}$/u.test(key) && !/[a-z]/i.test(key) && event.code.replace("Key", "");
  return [key.toLowerCase(), placed && placed.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const keys = keysOf(event);
  if (event.target.closest("button") && ["Enter", "Space"].includes(keys[0])) return;
  const keyed = [...table.querySelectorAll("[data-key]:enabled")].find((control) =>
    control.dataset.key.split(" ").some((key) => keys.includes(key)),
  );
  const named = { Enter: "[data-enter]", Backspace: ".in-hand ~ [data-erase]" }[keys[0]];
  const control = keyed ?? (named && find(named));
  if (control) {
    event.preventDefault();
    // A held key answers one question, not every one that follows.
    if (!event.repeat) press(control);
  } else if (event.key.length === 1 || event.key === "Backspace") {
    find("input")?.focus({ preventScroll: true });
  }
});

function pauseIfAway(milliseconds) {
  const waiting = ["asking", "dealing"].includes(stage.dataset.phase);
  if (waiting && "canPause" in stage.dataset && milliseconds > AWAY_TOO_LONG) {
    send({ action: "stop" });
  }
}

let hiddenAt = Date.now();
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else pauseIfAway(Date.now() - hiddenAt);
});
addEventListener("resize", () => find(".felt") && fit(find(".felt")));
addEventListener("pageshow", (event) => event.persisted && location.reload());

const unsent = recall();
show();
if (unsent?.step === stage.dataset.step) send(unsent);
else pauseIfAway(stage.dataset.elapsed);
