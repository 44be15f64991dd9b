import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { startClickCooldown } from '../data/click-cooldown.js';

/** Browsers keep the fields' values, so a live refresh never disturbs what is being typed. */
export function Form({
  onSubmit,
  inline,
  children,
}: {
  onSubmit: (data: FormData, form: HTMLFormElement) => void;
  inline?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <form
      class={inline ? 'form inline' : 'form'}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget), event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

export function getFormText(data: FormData, name: string): string {
  const value = data.get(name);
  return typeof value === 'string' ? value : '';
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

/** A password input would replace the line breaks of a pasted key with spaces. */
export function SecretInput({ name, placeholder }: { name: string; placeholder?: string }): JSX.Element {
  return (
    <textarea
      name={name}
      class="secret"
      rows={1}
      required
      autocomplete="off"
      spellcheck={false}
      placeholder={placeholder}
    />
  );
}

export function Select({
  name,
  options,
  selectedValue,
  required,
}: {
  name: string;
  options: readonly (string | [value: string, label: string])[];
  selectedValue?: string;
  required?: boolean;
}): JSX.Element {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <select name={name} required={required}>
      {pairs.map(([value, label]) => (
        <option key={value} value={value} selected={value === selectedValue}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({ name, label, checked }: { name: string; label: string; checked?: boolean }): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" name={name} defaultChecked={checked} /> {label}
    </label>
  );
}

export function Filter({ label, onChange }: { label: string; onChange: (filterText: string) => void }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    startClickCooldown();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Cancel
        </button>
      </header>
      {children}
    </dialog>
  );
}
