interface TreeNode {
  /** The characters on the edge from its parent. */
  label: string;
  /** How many times the string that ends here was added. */
  referenceCount: number;
  children: Map<number, TreeNode> | undefined;
}

/** Returns how many leading characters of `label` equal those of `text` from `start`. */
function countCommonCharacters(label: string, text: string, start: number): number {
  const maxLength = Math.min(label.length, text.length - start);
  let length = 0;
  while (length < maxLength && label.charCodeAt(length) === text.charCodeAt(start + length)) length++;
  return length;
}

/** A multiset of strings as a radix tree. The cost of an operation depends on one string's length, not on their number. */
export class PrefixTree {
  readonly #root: TreeNode = { label: '', referenceCount: 0, children: undefined };

  get isEmpty(): boolean {
    return !this.#root.children?.size;
  }

  add(value: string): void {
    let node = this.#root;
    for (let index = 0; index < value.length; index += node.label.length) {
      const children = (node.children ??= new Map<number, TreeNode>());
      const code = value.charCodeAt(index);
      node = children.get(code) ?? { label: value.slice(index), referenceCount: 0, children: undefined };
      const length = countCommonCharacters(node.label, value, index);
      if (length < node.label.length) {
        const label = node.label.slice(0, length);
        node.label = node.label.slice(length);
        node = { label, referenceCount: 0, children: new Map([[node.label.charCodeAt(0), node]]) };
      }
      children.set(code, node);
    }
    node.referenceCount++;
  }

  /** Reverts one `add(value)`. */
  remove(value: string, parent = this.#root): void {
    const code = value.charCodeAt(0);
    const node = parent.children?.get(code);
    if (!node || !value.startsWith(node.label)) return;
    if (value.length === node.label.length) node.referenceCount--;
    else this.remove(value.slice(node.label.length), node);
    if (node.referenceCount > 0 || (node.children?.size ?? 0) > 1) return;
    const onlyChild = node.children?.values().next().value;
    if (onlyChild) parent.children?.set(code, { ...onlyChild, label: node.label + onlyChild.label });
    else parent.children?.delete(code);
  }

  /** Returns the end of the longest member at `start` of `text` for which `isValidEnd` is true, or -1. */
  findMatchEnd(text: string, start: number, isValidEnd?: (end: number) => boolean): number {
    let matchEnd = -1;
    let node: TreeNode | undefined = this.#root;
    for (let index = start; (node = node.children?.get(text.charCodeAt(index)));) {
      if (!text.startsWith(node.label, index)) break;
      index += node.label.length;
      if (node.referenceCount > 0 && (isValidEnd?.(index) ?? true)) matchEnd = index;
    }
    return matchEnd;
  }

  /** Whether `text` from `start` to its end is a proper prefix of a member. */
  isProperPrefix(text: string, start: number): boolean {
    let node: TreeNode | undefined = this.#root;
    for (let index = start; (node = node.children?.get(text.charCodeAt(index)));) {
      const length = countCommonCharacters(node.label, text, index);
      index += length;
      if (index === text.length) return length < node.label.length || (node.children?.size ?? 0) > 0;
      if (length < node.label.length) break;
    }
    return false;
  }

  /** Calls `visit` with each distinct prefix of `length` characters. */
  visitPrefixes(length: number, visit: (prefix: string) => void, node = this.#root, path = ''): void {
    if (path.length >= length) return visit(path.slice(0, length));
    for (const child of node.children?.values() ?? [])
      this.visitPrefixes(length, visit, child, path + child.label.slice(0, length));
  }
}
