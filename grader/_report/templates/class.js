const body = document.querySelector("#students tbody");
const headers = [...document.querySelectorAll("#students thead th")];
const search = document.getElementById("search");
const standing = document.getElementById("standing");
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const students = [...body.rows].map(row => ({
  row,
  words: plain(`${row.cells[0].textContent} ${row.lastElementChild.textContent} ${row.dataset.words}`),
}));

function filter() {
  const wanted = plain(search.value).split(/\s+/);
  for (const { row, words } of students) {
    const stands = !standing.value || row.dataset.standing === standing.value;
    row.hidden = !(stands && wanted.every(word => words.includes(word)));
  }
  const shown = students.filter(({ row }) => !row.hidden).length;
  document.getElementById("showing").textContent = `Showing ${shown} of ${students.length}`;
}

function points(text) {
  return text === "✓" ? Number.MAX_VALUE : text === "–" ? -1 : Number(text.replace("✗", ""));
}

function sortBy(header) {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headers.forEach(other => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const order = "numeric" in header.dataset
    ? (a, b) => points(a) - points(b)
    : new Intl.Collator(undefined, { numeric: true }).compare;
  const keyed = students.map(({ row }) => [row.cells[header.cellIndex].textContent, row]);
  keyed.sort(([a], [b]) => direction * order(a, b));
  body.replaceChildren();  // at once: taking rows out one by one is slow in a large class
  body.append(...keyed.map(([, row]) => row));
}

search.addEventListener("input", filter);
standing.addEventListener("change", filter);
for (const header of headers) header.firstElementChild.addEventListener("click", () => sortBy(header));
for (const tile of document.querySelectorAll("[data-show]")) {
  tile.addEventListener("click", () => {
    [search.value, standing.value] = ["", tile.dataset.show];
    filter();
  });
}
filter();
