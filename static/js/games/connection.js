import { liveSocket } from "../socket.js";
import { toast } from "../toast.js";
import { paced } from "./pacing.js";

const RESEND_MS = 2500;
const SILENCE_MS = 25_000; // the server sends a snapshot at least every ten seconds
const SHUT = 4403;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The table as the server last showed it, and the messages that it has not yet answered. */
export class Connection {
  snapshot = null;
  talk = { remarks: [], lines: {} };
  deadline = null;
  isBehind = false;
  isShut = false;
  #faces = {}; // each comes once, just before the first snapshot that names its card
  #pending = new Map();
  #socket;

  constructor(path, onChange, pauseMs = 0) {
    const show = paced(pauseMs, (frame) => this.#receive(frame));
    this.onChange = onChange;
    this.#socket = liveSocket(path, {
      silenceMs: SILENCE_MS,
      onOpen: () => this.#resend(0),
      onMessage: (frame) => show({ ...frame, arrivedAt: Date.now() }),
      onClose: (code) => this.#lose(code),
    });
    setInterval(() => this.#resend(RESEND_MS), RESEND_MS / 2);
  }

  /** Send a message until it is answered. The server knows a repeat by its id. */
  send(type, details) {
    const message = { type, id: newId(), ...details };
    this.#pending.set(message.id, { message, sentAt: Date.now() });
    this.#socket.send(message);
    this.onChange();
  }

  pending(type) {
    return [...this.#pending.values()].map(({ message }) => message).filter((message) => message.type === type);
  }

  #resend(afterMs) {
    for (const waiting of this.#pending.values()) {
      if (Date.now() - waiting.sentAt >= afterMs && this.#socket.send(waiting.message)) waiting.sentAt = Date.now();
    }
  }

  #receive(frame) {
    if (frame.type === "table") {
      this.snapshot = { ...frame, faces: this.#faces };
      this.deadline = frame.seconds_left === null ? null : frame.arrivedAt + frame.seconds_left * 1000;
      this.isBehind = false;
    }
    if (frame.type === "faces") Object.assign(this.#faces, frame.faces);
    if (frame.type === "talk") this.talk = frame;
    if (frame.type === "done" || frame.type === "refused") this.#pending.delete(frame.id);
    if (frame.reason) toast(frame.reason, { error: true });
    this.onChange();
  }

  #lose(code) {
    this.isBehind = true;
    this.isShut = code === SHUT;
    if (this.isShut) this.#socket.close();
    this.onChange();
  }
}
