import type { ServerDefinition } from '@dev3d/validator/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { listRecords, toText, type Fields } from './server-record.js';

/** The schema requires a string, but a registry that does not validate records also has `8080` and `true`. */
const toValueText = (value: unknown): string | undefined =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : toText(value);

const isTrue = (value: unknown): boolean => toValueText(value) === 'true';

/** Converts a registry record's inputs to templates, and collects the settings and secrets that they refer to. */
export class RegistryInputs {
  readonly options: ServerDefinition['options'] = {};

  /** Replaces each `{id}` that `variables` declares. Those of a secret or required `parent` are so too. */
  convertTemplate(template: string, variables: unknown, parent: Fields = {}): string {
    return template.replace(/\{([^{}]+)\}/g, (text, id: string) => {
      const variable = isRecord(variables) && Object.hasOwn(variables, id) ? variables[id] : undefined;
      if (!isRecord(variable)) return text;
      return (
        toValueText(variable.value) ??
        this.#addOption(id, { isSecret: parent.isSecret, isRequired: parent.isRequired, ...variable })
      );
    });
  }

  /** For variables and headers. */
  convertNamedValues(inputs: unknown): Record<string, string> {
    const entries = listRecords(inputs).flatMap((input) => {
      const name = toText(input.name);
      return name ? [[name, this.#convertInput(name, input)] as const] : [];
    });
    return Object.fromEntries(entries);
  }

  /** An optional argument with no default is left out, since a server would read an empty one as a value. */
  convertArguments(inputs: unknown): string[] {
    return listRecords(inputs).flatMap((input) => {
      const flag = input.type === 'positional' ? undefined : toText(input.name);
      if (toValueText(input.value ?? input.default) === undefined && !isTrue(input.isRequired)) return [];
      const value = this.#convertInput(toText(input.valueHint) ?? flag ?? 'argument', input);
      return flag === undefined ? [value] : [flag, value];
    });
  }

  #convertInput(name: string, input: Fields): string {
    const value = toValueText(input.value);
    return value === undefined ? this.#addOption(name, input) : this.convertTemplate(value, input.variables, input);
  }

  #addOption(name: string, input: Fields): string {
    const key = name.replace(/\W+/g, '_').replace(/^[\d_]+/, '') || 'value';
    this.options[key] = {
      type: 'string',
      description: toText(input.description),
      default: isTrue(input.isSecret) ? undefined : toValueText(input.default),
      required: isTrue(input.isRequired),
      sensitive: isTrue(input.isSecret),
      multiple: isTrue(input.isRepeated),
    };
    return `\${user_config.${key}}`;
  }
}
