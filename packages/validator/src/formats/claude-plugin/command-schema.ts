import { posix } from 'node:path';
import type { PluginDirectory } from '../../plugin-directory.js';
import { withRefinement, type Schema } from '../../schema/metadata.js';
import { createLaunchFields } from '../server-fields.js';
import { resolveCommand } from './variables.js';

/** A name in `PATH`, an absolute path, or a path inside the plugin, which is returned with a leading `./`. */
export function commandSchema(directory: PluginDirectory): Schema<string> {
  return withRefinement(createLaunchFields().command, (input, cursor) => {
    const command = resolveCommand(input);
    if (command.includes('${'))
      return cursor.reject('contains a variable without a default', 'Name the executable, which is approved by name.');
    if (!command.includes('/') || posix.isAbsolute(command)) return command;
    const path = posix.normalize(command);
    return path.startsWith('../') || directory.probe(path) === 'outside'
      ? cursor.reject("leads outside the plugin's directory", 'Move the executable into the directory.')
      : `./${path}`;
  });
}
