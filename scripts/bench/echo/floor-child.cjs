const { Socket } = require('node:net');
const jsonLines = require('./floor-lines.cjs');

process.title = 'bench-echo';
const send = jsonLines(new Socket({ fd: 3 }), ([id, { text }]) => send([id, typeof text === 'string' ? text : null]));
