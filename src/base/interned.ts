const names = new Map<string, string>();

/** The engine's own copy of a name, which it compares and looks up by address. A slice of a file is read anew each time. */
export function interned(name: string): string {
  let known = names.get(name);
  if (known === undefined) {
    known = Object.keys({ __proto__: null, [name]: true })[0] ?? name;
    names.set(known, known);
  }
  return known;
}
