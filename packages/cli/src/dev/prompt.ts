import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';

/** Reads lines from stdin. On a terminal it provides a prompt, history and completion. */
export class Prompt {
  readonly interactive = process.stdin.isTTY && process.stderr.isTTY;
  readonly #reader: Interface;
  /** Created in the constructor, because readline drops lines that arrive before the iterator exists. */
  readonly #lines: AsyncIterableIterator<string>;
  #isAwaitingInput = false;
  #closed = false;

  constructor(getCompletions: () => string[], onInterrupt: () => void) {
    this.#reader = createInterface({
      input: process.stdin,
      ...(this.interactive && { output: process.stderr }),
      completer: (line: string) => [getCompletions().filter((completion) => completion.startsWith(line)), line],
      crlfDelay: Infinity,
    });
    this.#reader.on('SIGINT', onInterrupt).on('close', () => (this.#closed = true));
    this.#lines = this.#reader[Symbol.asyncIterator]();
  }

  /** Resolves to the next line, or to undefined at the end of stdin. */
  async next(): Promise<string | undefined> {
    this.#isAwaitingInput = true;
    this.#show();
    const next = await this.#lines.next();
    this.#isAwaitingInput = false;
    return next.done ? undefined : next.value;
  }

  /** Prints above the line that is being typed. */
  printAbove(print: () => void): void {
    this.#hide();
    print();
    this.#show();
  }

  close(): void {
    this.#hide();
    this.#reader.close();
    // A pipe that its writer holds open would keep the process alive.
    process.stdin.destroy();
  }

  #show(): void {
    if (this.interactive && this.#isAwaitingInput && !this.#closed) this.#reader.prompt(true);
  }

  #hide(): void {
    if (!this.interactive || !this.#isAwaitingInput) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
}
