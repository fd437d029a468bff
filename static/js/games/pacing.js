// Bots move in milliseconds. A game whose moves are worth watching has them shown one after another.

const LONGEST_QUEUE = 24; // frames; a page that is further behind catches up at once

/** Returns a function that takes frames, and passes them on in order, leaving each turn on show for `pauseMs`. */
export function paced(pauseMs, show) {
  const queue = [];
  let turn = null;
  let nextTurnAt = 0;
  let timer;

  function release() {
    clearTimeout(timer);
    while (queue.length) {
      const [frame] = queue;
      if (frame.type === "table" && frame.turn !== turn) {
        const wait = nextTurnAt - performance.now();
        if (wait > 0 && queue.length < LONGEST_QUEUE && !document.hidden) {
          timer = setTimeout(release, wait);
          return;
        }
        turn = frame.turn;
        nextTurnAt = performance.now() + (isOwnMove(frame) ? 0 : pauseMs);
      }
      show(queue.shift());
    }
  }

  return (frame) => {
    queue.push(frame);
    release();
  };
}

const isOwnMove = ({ to_move: toMove, seats, you }) => toMove.some((number) => seats[number].id === you);
