// What is published is what was previewed, so terms that have been changed must be previewed first.

document.getElementById("terms").addEventListener("input", () => {
  const publish = document.getElementById("publish");
  if (!publish) return;
  publish.querySelector("button").disabled = true;
  publish.querySelector("[role=status]").textContent = gettext("The terms have changed. Update the preview first.");
});
