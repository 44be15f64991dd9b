const VARIABLE_NAME = 'DEV3D_ENCRYPTION_KEY';

type Environment = Record<string, string | undefined>;

/** Empty counts as unset. */
export function readEncryptionKeyVariable(): string | undefined {
  return process.env[VARIABLE_NAME] === '' ? undefined : process.env[VARIABLE_NAME];
}

/** Ignores case, as Windows does. No plugin may obtain this variable, whatever it is granted. */
export const isEncryptionKeyVariable = (name: string): boolean => name.toUpperCase() === VARIABLE_NAME;

export const omitEncryptionKeyVariable = (env: Environment): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !isEncryptionKeyVariable(name)));
