/** Longer than the default double-click interval of every desktop system. */
const COOLDOWN_MS = 600;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Disables all buttons briefly, so that the second click of a double click cannot reach what replaced its target. */
export function startClickCooldown(): void {
  document.body.ariaDisabled = 'true';
  clearTimeout(timer);
  timer = setTimeout(() => (document.body.ariaDisabled = null), COOLDOWN_MS);
}

addEventListener(
  'click',
  (event) => {
    if (!document.body.ariaDisabled || !(event.target as Element).closest('button')) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
