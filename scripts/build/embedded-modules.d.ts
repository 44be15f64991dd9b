/** A module and all that it imports, bundled into the text of one CommonJS script. See `embed.ts`. */
declare module '*?embed' {
  const source: string;
  export default source;
}
