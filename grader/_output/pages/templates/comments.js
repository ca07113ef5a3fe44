const [list, news, order] = ["students", "status", "order"].map((id) => document.getElementById(id));
let current = null; // the student whose comment is on the clipboard

function copy(student) {
  // Unlike `navigator.clipboard`, this works in every browser on a page that is opened from a file.
  getSelection().selectAllChildren(student.querySelector(".text"));
  const isCopied = document.execCommand("copy");
  current?.removeAttribute("aria-current");
  current = student;
  student.setAttribute("aria-current", "true");
  student.scrollIntoView({ block: "nearest" });
  student.querySelector(".tag").hidden = !isCopied;
  const { name } = student.dataset;
  news.textContent = isCopied ? `Copied for ${name}.` : `Press Ctrl+C to copy for ${name}.`;
  if (isCopied) getSelection().removeAllRanges();
}

function copyNext() {
  const next = current ? current.nextElementSibling : list.firstElementChild;
  if (next) copy(next);
  else news.textContent = `That was everyone. The last was ${current.dataset.name}.`;
}

function sort() {
  const keyOf = ({ dataset: { name } }) => (order.value === "last" ? `${name.split(" (")[0].split(" ").at(-1)} ${name}` : name);
  list.append(...[...list.children].sort((one, other) => keyOf(one).localeCompare(keyOf(other))));
}

addEventListener("copy", (event) => {
  event.clipboardData.setData("text/plain", getSelection().toString()); // without this page's colours
  event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (event.key === "n" && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) copyNext();
});
list.addEventListener("click", ({ target }) => target.matches("button") && copy(target.closest("section")));
document.getElementById("next").addEventListener("click", copyNext);
order.addEventListener("change", sort);
sort();
