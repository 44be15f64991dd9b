/** A JSON Schema: 2020-12, or draft-07 where its `$schema` says so. */
export type JsonSchema = Readonly<Record<string, unknown>>;

type StandardResult<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | {
      readonly issues: readonly {
        readonly message: string;
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
      }[];
    };

/** The part of Standard Schema that a tool needs. zod 4 and ArkType implement it, and Valibot has a wrapper. */
export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly vendor: string;
    readonly validate: (value: unknown) => StandardResult<Output> | Promise<StandardResult<Output>>;
    readonly jsonSchema?: {
      readonly input: (options: { target: 'draft-2020-12' }) => Record<string, unknown>;
      readonly output?: (options: { target: 'draft-2020-12' }) => Record<string, unknown>;
    };
    readonly types?: { readonly output: Output } | undefined;
  };
}

export type ToolSchema = JsonSchema | StandardSchema;

type RequiredKeys<Schema> = Schema extends { required: readonly (infer Key)[] } ? Key : never;

type Flatten<Shape> = { [Key in keyof Shape]: Shape[Key] } & {};

type FromObjectSchema<Schema> = Schema extends { properties: infer Properties }
  ? Flatten<
      { -readonly [Key in keyof Properties & RequiredKeys<Schema>]: FromJsonSchema<Properties[Key]> } & {
        -readonly [Key in Exclude<keyof Properties, RequiredKeys<Schema>>]?: FromJsonSchema<Properties[Key]>;
      }
    >
  : Record<
      string,
      Schema extends { additionalProperties: infer Value extends object } ? FromJsonSchema<Value> : unknown
    >;

interface JsonTypes<Schema> {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
  array: (Schema extends { items: infer Item } ? FromJsonSchema<Item> : unknown)[];
  object: FromObjectSchema<Schema>;
}

type FromTypeName<Schema, Type> = Type extends keyof JsonTypes<Schema> ? JsonTypes<Schema>[Type] : unknown;

/** The values that a literal JSON Schema accepts. What it cannot follow, such as `$ref`, is `unknown`. */
export type FromJsonSchema<Schema> = Schema extends { const: infer Value }
  ? Value
  : Schema extends { enum: readonly (infer Value)[] }
    ? Value
    : Schema extends { type: infer Type }
      ? FromTypeName<Schema, Type extends readonly (infer Each)[] ? Each : Type>
      : Schema extends { anyOf: readonly (infer Choice)[] } | { oneOf: readonly (infer Choice)[] }
        ? FromJsonSchema<Choice>
        : unknown;

/** The arguments that a tool with this schema receives. */
export type ArgumentsOf<Schema> = Schema extends StandardSchema<infer Output> ? Output : FromObjectSchema<Schema>;
