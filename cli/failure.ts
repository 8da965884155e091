/** The command was understood, but is refused or found something wrong. Exit status 1. */
export class Refused extends Error {}

/** The command line makes no sense. Exit status 2. */
export class UsageError extends Error {}
