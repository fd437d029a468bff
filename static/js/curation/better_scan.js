import { toast } from "../toast.js";
import { reasonFor } from "./failures.js";
import { upload } from "./transfer.js";

document.querySelector("#better-scan")?.addEventListener("change", async ({ target }) => {
  const files = [...target.files];
  target.value = ""; // so that the same file can be tried again
  try {
    const { sent } = await upload(target.dataset.url, files);
    if ((await sent).every(Boolean)) location.assign(target.dataset.next);
  } catch (error) {
    toast(reasonFor(error), { error: true });
  }
});
