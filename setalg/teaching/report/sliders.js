// A slider shows one of the frames below it, and the value that this frame stands for.
document.addEventListener("input", ({ target }) => {
  const slider = target instanceof HTMLInputElement && target.closest(".slider");
  if (!slider) return;
  const output = /** @type {HTMLOutputElement} */ (slider.querySelector("output"));
  const frames = /** @type {NodeListOf<HTMLElement>} */ (slider.querySelectorAll(".frame"));
  frames.forEach((frame, at) => {
    frame.hidden = at !== target.valueAsNumber;
    if (!frame.hidden) output.value = frame.dataset.value ?? "";
  });
  target.ariaValueText = output.value;
});

addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
