/**
 * A socket to `server` that keeps the order of messages, as TCP does. `delay` gives each its time on the way. Once
 * `deafened` in a direction, it loses all that goes that way, and nobody is told.
 */
export function lossySocket(server, delay) {
  const events = new EventTarget();
  const emit = (type, data) => events.dispatchEvent(Object.assign(new Event(type), { data }));
  const lost = new Set();
  function line(direction) {
    const queue = [];
    let freeAt = 0;
    return (act) => {
      if (lost.has(direction)) return;
      queue.push(act);
      freeAt = Math.max(freeAt, Date.now() + delay());
      setTimeout(() => queue.shift()(), freeAt - Date.now());
    };
  }
  const [up, down] = [line("up"), line("down")];
  const inlet = server?.accept({
    deliver: (data) => down(() => emit("message", data)),
    cut: () => down(() => emit("close")),
  });
  down(() => emit(inlet ? "open" : "error"));
  return {
    readyState: 1,
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    send: (data) => up(() => inlet?.message(data)),
    close: () => up(() => inlet?.closed()),
    deafen: (direction) => lost.add(direction),
    cut() {
      lost.add("up").add("down");
      inlet?.closed();
      emit("close");
    },
  };
}
