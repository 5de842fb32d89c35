interface Window {
  /** A worker that early.js has started, with the events it has sent so far. */
  headStart?: { worker: Worker; missed: Event[] };
}
