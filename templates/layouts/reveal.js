// Every step shows until the reader asks for one at a time.
function pcaReveal(root) {
  for (const article of root.querySelectorAll(".pca[data-reveal]:not(.slides)")) {
    const outermost = (step) => !step.parentElement.closest(".step, .answer");
    const steps = [...article.querySelectorAll(".step, .answer")].filter(outermost);
    if (steps.length < 2 || article.querySelector(".reveal")) continue;
    const bar = document.createElement("div");
    bar.className = "reveal";
    const button = (label, action) => {
      const element = bar.appendChild(document.createElement("button"));
      Object.assign(element, { type: "button", textContent: label, onclick: action });
      return element;
    };
    let shown = steps.length;
    const show = (count) => {
      shown = count;
      const done = shown >= steps.length;
      for (const element of article.querySelectorAll(".unrevealed")) element.classList.remove("unrevealed");
      steps[done ? 0 : shown].before(bar);
      // What follows a hidden step, such as a figure, would give it away.
      for (let at = bar; !done && at !== article; at = at.parentElement) {
        for (let later = at; (later = later.nextElementSibling); ) later.classList.add("unrevealed");
      }
      start.hidden = !done;
      next.hidden = all.hidden = done;
    };
    const start = button(article.dataset.reveal, () => { show(1); next.focus({ preventScroll: true }); });
    const next = button(article.dataset.revealNext, () => {
      const step = steps[shown];
      show(shown + 1);
      step.tabIndex = -1;
      (next.hidden ? step : next).focus({ preventScroll: true });
      step.scrollIntoView({ block: "start" });
    });
    const all = button(article.dataset.revealAll, () => { show(steps.length); start.focus({ preventScroll: true }); });
    show(shown);
  }
}
pcaReveal(document);

addEventListener("keydown", (event) => {
  const slides = [...document.querySelectorAll(".pca .slide")];
  const move = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  if (!move || !slides.length || event.altKey || event.target.closest("[tabindex]")) return;
  const current = slides.findIndex((slide) => slide.getBoundingClientRect().bottom > 2);
  slides[current + move]?.scrollIntoView();
  event.preventDefault();
});
