import { send } from "../http.js";
import { toast } from "../toast.js";

/** Returns a function that refreshes the image. One request is out at a time, and the last change always shows. */
export function previewer(image, url, body) {
  let isStale = false;

  async function fetchPreview() {
    const jpeg = await (await send(url, body())).blob();
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(jpeg);
    await image.decode();
  }

  return async function refresh() {
    isStale = true;
    if (image.ariaBusy === "true") return;
    image.ariaBusy = "true";
    while (isStale) {
      isStale = false;
      await fetchPreview().catch((error) => toast(error.message, { error: true }));
    }
    image.ariaBusy = "false";
  };
}
