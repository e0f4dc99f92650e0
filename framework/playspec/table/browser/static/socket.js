// The connection to the table, which comes back by itself.

const DO_NOT_RETURN = 4000;
const LONGEST_WAIT = 3000;

export function connect(key, { onMessage, onStatus }) {
  const address = new URL(`api/sockets/${encodeURIComponent(key || "none")}`, location);
  address.protocol = address.protocol.replace("http", "ws");
  let socket, wait = 0;

  function open() {
    socket = new WebSocket(address);
    socket.onopen = () => onStatus("open");
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "table") wait = 0;
      onMessage(message);
    };
    socket.onclose = ({ code }) => {
      onStatus(code === DO_NOT_RETURN ? "closed" : "lost");
      wait = Math.min(2 * wait + 200, LONGEST_WAIT);
      if (code !== DO_NOT_RETURN) setTimeout(open, wait);
    };
  }

  open();
  // Nothing is queued while the server is away: a move is for the position that was on the screen.
  return (message) => socket.readyState === WebSocket.OPEN && (socket.send(JSON.stringify(message)), true);
}
