// Preloaded into dev3d: kills it just before its KILL_AT_STEP-th change to the disk.
const fs = process.getBuiltinModule('node:fs');

let remainingSteps = Number(process.env.KILL_AT_STEP);
for (const name of ['mkdir', 'writeFile', 'rename', 'rm', 'rmdir']) {
  for (const [owner, key] of [
    [fs, name],
    [fs, `${name}Sync`],
    [fs.promises, name],
  ]) {
    const original = owner[key];
    owner[key] = (path, ...rest) => {
      const changes = String(path).startsWith(process.env.DEV3D_HOME) && !(name === 'mkdir' && fs.existsSync(path));
      if (changes && --remainingSteps === 0) process.kill(process.pid, 'SIGKILL');
      return original(path, ...rest);
    };
  }
}
