const body = document.querySelector("#students tbody");
const headers = [...document.querySelectorAll("#students thead th")];
const search = document.getElementById("search");
const standing = document.getElementById("standing");
const section = document.getElementById("section");
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const students = [...body.rows].map(row => ({
  row,
  words: plain(`${row.cells[0].textContent} ${row.lastElementChild.textContent} ${row.dataset.words}`),
}));
const region = document.querySelector("#students .scroll");
let sorted = null;

function filter() {
  const wanted = plain(search.value).split(/\s+/);
  for (const { row, words } of students) {
    const stands = !standing.value || row.dataset.standing === standing.value;
    const belongs = !section.value || row.dataset.section === section.value;
    row.hidden = !(stands && belongs && wanted.every(word => words.includes(word)));
  }
  const shown = students.filter(({ row }) => !row.hidden).length;
  document.getElementById("showing").textContent = `Showing ${shown} of ${students.length}`;
}

function points(text) {
  if (text === "✓") return Number.MAX_VALUE;
  if (text === "–") return -Number.MAX_VALUE;
  return parseFloat(text.replace(/[✗◐]/, "").replace("−", "-"));
}

function sortBy(header, direction) {
  sorted = { column: header.cellIndex, direction };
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

// The view is kept in the browser's history, so that Back and Reload return to it.
// A link back to the table starts a new entry there, so the tab keeps a copy too.
function remember() {
  const view = { search: search.value, standing: standing.value, section: section.value, sorted, top: region.scrollTop };
  history.replaceState(view, "");
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(view));
  } catch {
    // A browser that keeps nothing for pages still has its Back button.
  }
}

function lastView() {
  if (history.state || location.hash !== "#students") return history.state;
  try {
    return JSON.parse(sessionStorage.getItem(location.pathname));
  } catch {
    return null;
  }
}

function restore(view) {
  [search.value, standing.value, section.value] = [view.search, view.standing, view.section];
  if (section.selectedIndex < 0) section.value = "";
  if (view.sorted && headers[view.sorted.column]) sortBy(headers[view.sorted.column], view.sorted.direction);
  if (standing.selectedIndex < 0) standing.value = "";  // the class was graded again, and that choice is gone
  filter();
  region.scrollTop = view.top;
}

search.addEventListener("input", filter);
standing.addEventListener("change", filter);
section.addEventListener("change", filter);
for (const header of headers) {
  header.firstElementChild.addEventListener("click", () => {
    sortBy(header, header.getAttribute("aria-sort") === "ascending" ? -1 : 1);
  });
}
for (const tile of document.querySelectorAll("[data-show]")) {
  tile.addEventListener("click", () => {
    // A tile counts the whole class, so no other filter may stay.
    [search.value, standing.value, section.value] = ["", tile.dataset.show, ""];
    filter();
  });
}
for (const event of ["click", "input", "change", "hashchange"]) addEventListener(event, remember);
const view = lastView();
if (view) restore(view);
else filter();
