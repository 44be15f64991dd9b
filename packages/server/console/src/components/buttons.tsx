import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../data/use-action.js';
import { ActionResult } from './action-result.js';
import { Dialog, Form } from './forms.js';

/** Sends a request, and shows its result beside the button. */
export function ActionButton({
  label,
  description,
  successMessage,
  operation,
}: {
  label: string;
  /** Follows `label` in the accessible name. */
  description?: string;
  successMessage?: string;
  operation: () => Promise<unknown>;
}): JSX.Element {
  const action = useAction();
  return (
    <>
      <button
        type="button"
        aria-label={description && `${label} ${description}`}
        onClick={() => action.run(operation, successMessage)}
      >
        {label}
      </button>
      <ActionResult action={action} />
    </>
  );
}

interface FormDialogProps {
  title: string;
  submitLabel: string;
  isDestructive?: boolean;
  onSubmit: (data: FormData) => Promise<unknown>;
  children: ComponentChildren;
}

/** A dialog that closes once `onSubmit` has succeeded. */
export function FormDialog({
  title,
  submitLabel,
  isDestructive,
  onSubmit,
  onClose,
  children,
}: FormDialogProps & { onClose: () => void }): JSX.Element {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={(data) => action.run(() => onSubmit(data).then(onClose))}>
        {children}
        <ActionResult action={action} />
        <button class={isDestructive ? 'danger' : 'primary'}>{submitLabel}</button>
      </Form>
    </Dialog>
  );
}

export function DialogButton({ label, ...dialogProps }: FormDialogProps & { label: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={dialogProps.isDestructive ? 'danger' : ''} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <FormDialog {...dialogProps} onClose={() => setOpen(false)} />}
    </>
  );
}
