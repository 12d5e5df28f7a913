/** The most that `sizeOf` may give for one value, so that code may walk or copy the whole of it. */
export const MAX_PARTS = 4_000_000;
