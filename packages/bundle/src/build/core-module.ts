// Embedded as text, to be the `@dev3d/core` that plugins import.
export * from '@dev3d/core';
