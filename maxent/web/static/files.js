// Ways to give the page a file: a button, or a drop.

import { $ } from "./dom.js";

export function onFile(opener, target, take) {
  opener.addEventListener("click", () => {
    const picker = $("#picker");
    picker.value = "";
    picker.onchange = () => picker.files[0] && take(picker.files[0]);
    picker.click();
  });
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  target.addEventListener("dragover", (event) => target.classList.toggle("dropping", hasFiles(event)));
  target.addEventListener("dragleave", () => target.classList.remove("dropping"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dropping");
    if (event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  });
}

// A file dropped anywhere else would take the page's place.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
