interface Store<Key, Result> {
  has(key: Key): boolean;
  get(key: Key): Result | undefined;
  set(key: Key, result: Result): unknown;
}

/** The same function, computing once for each argument. */
export function memoized<Key, Result>(
  compute: (key: Key) => Result,
  store: Store<Key, Result> = new Map(),
): (key: Key) => Result {
  return (key) => {
    const stored = store.get(key);
    if (stored !== undefined || store.has(key)) return stored as Result;
    const result = compute(key);
    store.set(key, result);
    return result;
  };
}

/** For a function that outlives its arguments. */
export function memoizedWeakly<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return memoized(compute, new WeakMap());
}

/** An object that keeps what has been computed from it. */
export interface HasMemos {
  readonly memos: Map<unknown, unknown>;
}

/**
 * For a large, short-lived argument that the result refers to. In a WeakMap, such a pair survives every minor garbage
 * collection, and is copied by two of them.
 */
export function memoizedOnArgument<Key extends HasMemos, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return (key) => {
    if (!key.memos.has(compute)) key.memos.set(compute, compute(key));
    return key.memos.get(compute) as Result;
  };
}

const MAX_CHARACTERS_KEPT = 8_000_000;

/** For a function of texts that may be many and long. It forgets them all when it has kept too much. */
export function memoizedByText<Result>(compute: (text: string) => Result): (text: string) => Result {
  const store = new Map<string, Result>();
  let kept = 0;
  return memoized((text) => {
    if (kept > MAX_CHARACTERS_KEPT) store.clear();
    kept = text.length + (store.size > 0 ? kept : 0);
    return compute(text);
  }, store);
}

/** Computes once, when first asked. */
export function lazy<Result>(compute: () => Result): () => Result {
  let kept: { readonly result: Result } | undefined;
  return () => (kept ??= { result: compute() }).result;
}
