/** The run cannot go on for a reason that the user can mend. The message is shown as it is, with no stack. */
export class UsageError extends Error {}
