import { send } from "../http.js";
import { toast } from "../toast.js";
import { reasonFor } from "./failures.js";

/** Returns a function that refreshes the image. One request is out at a time, and the last change always shows. */
export function previewer(image, url, body, onShown = () => {}) {
  let isStale = false;

  async function fetchPreview() {
    const order = body();
    const jpeg = await (await send(url, order)).blob();
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(jpeg);
    await image.decode();
    onShown(order);
  }

  async function refresh() {
    isStale = true;
    if (image.ariaBusy === "true") return;
    image.ariaBusy = "true";
    while (isStale) {
      isStale = false;
      await fetchPreview().catch((error) => toast(reasonFor(error), { error: true }));
    }
    image.ariaBusy = "false";
  }

  addEventListener("online", refresh);
  return refresh;
}
