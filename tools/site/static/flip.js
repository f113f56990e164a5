// Flips between the frames that were rendered at build time. They load on first use.
function load(book) {
  return (book.loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: book.dataset.frames });
    script.onload = () => resolve(script.frames);
    script.onerror = () => reject((book.loading = null));
    document.head.append(script);
  }));
}

document.addEventListener("input", async ({ target: control }) => {
  const book = control.closest(".ff-flip");
  // One frame at a time, so that no queue builds up on a slow connection.
  if (!book || book.busy) return;
  book.busy = true;
  try {
    for (let shown; shown !== control.value; ) {
      shown = control.value;
      const [text, html] = (await load(book))[shown];
      const next = Object.assign(document.createElement("div"), { innerHTML: html });
      await Promise.all([...next.querySelectorAll("img")].map((image) => image.decode()));
      book.querySelector(".ff-figure").replaceWith(next.firstChild);
      book.querySelector(".ff-value")?.replaceChildren(text);
      if (control.type === "range") control.setAttribute("aria-valuetext", text);
    }
  } finally {
    book.busy = false;
  }
});

// What scrolls sideways on a phone must be reachable by keyboard.
addEventListener("load", () => {
  for (const box of document.querySelectorAll("article :is(.ff-table, .ff-numbers, .output, pre)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
});
