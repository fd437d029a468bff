const LONGEST_WAIT_MS = 3000;

/**
 * A JSON socket that reconnects by itself. The server sends a whole snapshot whenever it opens.
 *
 * `onClose` gets the close code. A server that speaks at least every `silenceMs` lets a dead connection be noticed.
 */
export function liveSocket(path, { onMessage, onOpen = () => {}, onClose = () => {}, silenceMs }) {
  let socket;
  let timer;
  let failures = 0;
  let isWanted = true;

  function connect() {
    socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`);
    socket.onopen = () => {
      failures = 0;
      onOpen();
    };
    socket.onmessage = (event) => {
      expectWord();
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => reconnect(event.code);
    expectWord();
  }

  function expectWord() {
    clearTimeout(timer);
    if (silenceMs) timer = setTimeout(reconnect, silenceMs);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null; // a dead connection can take minutes to report its end
    socket.close();
  }

  function reconnect(code) {
    hangUp();
    onClose(code);
    if (isWanted) timer = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS));
  }

  connect();
  return {
    /** Returns whether the socket was open. */
    send(message) {
      const isOpen = socket.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
    close() {
      isWanted = false;
      hangUp();
    },
  };
}
