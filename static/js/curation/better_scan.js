import { toast } from "../toast.js";
import { upload } from "./transfer.js";

document.querySelector("#better-scan")?.addEventListener("change", async ({ target }) => {
  try {
    const { sent } = await upload(target.dataset.url, [...target.files]);
    if ((await sent).every(Boolean)) location.assign(target.dataset.next);
  } catch (error) {
    toast(error.message, { error: true });
  }
});
