import { liveSocket } from "../socket.js";

/** Call `onChange` whenever the call changes in one of these ways, and on reconnecting, when it may have. */
export function watchCall(slug, onChange, topics = ["call"]) {
  liveSocket(`/calls/${slug}/live/`, { onMessage: ({ topic }) => topics.includes(topic) && onChange() });
}

/** Runs `work` one at a time. However often it is asked for meanwhile, it runs once more afterwards. */
export function oneAtATime(work) {
  let running = null;
  let isWanted = false;
  async function drain() {
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    return (running ??= drain());
  };
}
