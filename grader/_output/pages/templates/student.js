// Stepping picks out one table and the lines printed with it. Without this script, all are still shown.
function addStepper(game) {
  const felt = game.querySelector(".felt");
  if (!felt || felt.children.length < 2) return;
  const steps = [...felt.children];
  const bar = document.getElementById("stepper").content.firstElementChild.cloneNode(true);
  const [back, next, position] = bar.children;
  let current;

  function show(index) {
    if (!steps[index]) return;
    current = index;
    steps.forEach((step, n) => step.classList.toggle("now", n === index));
    const after = index ? Number(steps[index - 1].dataset.line) : -1;
    const last = Number(steps[index].dataset.line);
    for (const row of game.querySelectorAll("tr[data-line]")) {
      const line = Number(row.dataset.line);
      row.classList.toggle("now", after < line && line <= last);
    }
    position.textContent = `Step ${index + 1} of ${steps.length}`;
    // Not `disabled`, which would drop the keyboard's place.
    back.setAttribute("aria-disabled", index === 0);
    next.setAttribute("aria-disabled", index === steps.length - 1);
  }

  back.addEventListener("click", () => show(current - 1));
  next.addEventListener("click", () => show(current + 1));
  show(Number(felt.dataset.start));
  felt.after(bar);
  game.classList.add("stepping");
}

function enliven() {
  document.querySelectorAll(".game").forEach(addStepper);
  for (const link of document.querySelectorAll("a[href^='#line-']")) {
    link.addEventListener("click", () => { document.getElementById(link.hash.slice(1)).closest("details").open = true; });
  }
}

enliven();
