/** JSON lines over a socket, with the writes of one tick batched. Returns the send function. */
module.exports = function jsonLines(socket, receive) {
  let partial = '';
  socket.setEncoding('utf8').on('data', (chunk) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop();
    for (const line of lines) receive(JSON.parse(line));
  });
  let unsent = '';
  const flush = () => {
    socket.write(unsent);
    unsent = '';
  };
  return (message) => {
    if (unsent === '') process.nextTick(flush);
    unsent += `${JSON.stringify(message)}\n`;
  };
};
