// Every form works without this script. It only saves clicks.
document.documentElement.classList.add("has-script");

function enhance(form) {
  const box = form.elements.problem;
  const file = form.elements.file;
  const panel = document.getElementById("understood");
  const go = () => form.requestSubmit(form.querySelector("[data-go]"));

  // One preview is asked for at a time, and only the newest is shown.
  let timer, asking, stale;
  async function preview() {
    if ((stale = asking)) return;
    asking = true;
    const body = new FormData(form);
    body.delete("file");
    const reply = await fetch(panel.dataset.source, { method: "POST", body }).catch(() => null);
    const html = reply?.ok ? await reply.text() : "";
    asking = false;
    if (stale) preview();
    else panel.innerHTML = html;
  }
  form.querySelector(".asking").addEventListener("input", (event) => {
    clearTimeout(timer);
    if (event.target !== file) timer = setTimeout(preview, 350);
  });
  form.addEventListener("submit", () => clearTimeout(timer));

  function takeFile() {
    if (file.files[0]?.size > Number(file.dataset.limit)) {
      file.value = "";
      const message = document.getElementById("file-error") ?? document.createElement("p");
      Object.assign(message, { id: "file-error", className: "error", role: "alert" });
      message.textContent = file.dataset.tooLarge;
      file.parentElement.after(message);
    } else if (file.files.length) go();
  }
  file.addEventListener("change", takeFile);
  box.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    file.files = event.dataTransfer.files;
    takeFile();
  });

  box.addEventListener("paste", () => {
    if ("solves" in form.dataset && !box.value.trim()) setTimeout(() => box.value.trim() && go());
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) go();
  });
}

const entry = document.getElementById("entry");
if (entry) enhance(entry);

// A browser ignores autofocus when the address has a fragment, and moves the focus as it loads.
addEventListener("load", () => {
  if (location.hash) document.querySelector("[autofocus]")?.focus();
  document.querySelector("[data-focus]")?.focus({ preventScroll: true });
});

// A large problem takes a moment. A download leaves the page where it is, so it shows nothing.
addEventListener("submit", ({ submitter }) => {
  if (submitter?.name !== "download") submitter?.classList.add("waiting");
});
for (const moment of ["pageshow", "hashchange"]) {
  addEventListener(moment, () => document.querySelector(".waiting")?.classList.remove("waiting"));
}
