/** A mistake in what the user typed or pointed at. It is shown as one line, with no stack trace. */
export class UserError extends Error {}
