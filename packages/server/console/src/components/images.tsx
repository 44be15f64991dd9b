import type { ToolResult } from '@dev3d/core';
import type { JSX } from 'preact';

export function Images({ images = [] }: Pick<ToolResult, 'images'>): JSX.Element {
  return (
    <>
      {images.map(({ mimeType, data }) => (
        <img alt="Returned by the tool" src={`data:${mimeType};base64,${data}`} />
      ))}
    </>
  );
}
