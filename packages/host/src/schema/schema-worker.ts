import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const TIMEOUT_MS = 10_000;
const IDLE_TIMEOUT_MS = 3_000;

/** A thread that exists only while there are schemas to process. The caller sends one at a time. */
export class SchemaWorker<Result> {
  #worker: Worker | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly loadSource: () => Promise<{ default: string }>) {}

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  /** Rejects if the thread exceeds its time or its memory. */
  async process(schemaJson: string): Promise<Result> {
    clearTimeout(this.#idleTimer);
    const { default: source } = await this.loadSource();
    const options = { eval: true, execArgv: [], env: {}, resourceLimits: { maxOldGenerationSizeMb: 256 } };
    const worker = (this.#worker ??= new Worker(source, options));
    worker.ref();
    worker.postMessage(schemaJson);
    try {
      const [result] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIMEOUT_MS) })) as [Result];
      worker.unref();
      this.#idleTimer = setTimeout(() => this.#stop(), IDLE_TIMEOUT_MS).unref();
      return result;
    } catch (error) {
      this.#stop();
      throw error;
    }
  }

  #stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
