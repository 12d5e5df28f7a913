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

const joins = new Map<string, Map<string, string>>();

/** `first.second`. A string that is joined anew must be hashed anew, wherever it is looked up. */
export function joined(first: string, second: string): string {
  let seconds = joins.get(first);
  if (!seconds) joins.set(first, (seconds = new Map<string, string>()));
  let whole = seconds.get(second);
  if (whole === undefined) seconds.set(second, (whole = interned(`${first}.${second}`)));
  return whole;
}
