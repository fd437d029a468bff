const LONGEST_WAIT_MS = 3000;

/** A JSON socket that reconnects by itself. The server sends a whole snapshot whenever it opens. */
export function liveSocket(path, { onMessage, onOpen = () => {}, onClose = () => {} }) {
  let socket;
  let failures = 0;

  function connect() {
    socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`);
    socket.onopen = () => {
      failures = 0;
      onOpen();
    };
    socket.onmessage = (event) => onMessage(JSON.parse(event.data));
    socket.onclose = () => {
      onClose();
      setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS));
    };
  }

  connect();
  return {
    /** Returns whether the socket was open. */
    send(message) {
      const isOpen = socket.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
  };
}
