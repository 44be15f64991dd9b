/** The operating system layers around Node's permission model, strongest first. The first two exist only on Linux. */
export const SANDBOX_LAYERS = ['bubblewrap', 'unshare', 'none'] as const;
export type SandboxLayer = (typeof SANDBOX_LAYERS)[number];
