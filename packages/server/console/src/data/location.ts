import { useEffect, useState } from 'preact/hooks';

export function createHref(...segments: string[]): string {
  return `#/${segments.map(encodeURIComponent).join('/')}`;
}

export function navigateTo(...segments: string[]): void {
  location.hash = createHref(...segments);
}

/** Unlike `decodeURIComponent`, keeps a malformed escape as text. */
const decodeSegment = (segment: string): string =>
  new URLSearchParams(`s=${segment.replace(/[+&]/g, encodeURIComponent)}`).get('s') ?? '';

/** The path segments of the URL after `#/`. */
export function useLocation(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const onHashChange = (): void => setHash(location.hash);
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);
  return hash.split('/').slice(1).map(decodeSegment);
}
