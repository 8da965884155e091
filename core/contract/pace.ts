// The times on which the host and the screen must agree.

/** A second press this soon after the first is a bounce. A new screen takes no press for as long. */
export const BOUNCE_MS = 450;
/** What has come into sight takes this long to see. */
export const LOOK_MS = 150;

/** The host and the page each hear from the other this often. */
export const BEAT_MS = 250;
/** After this long without a beat, the other side counts as hung. */
export const SILENCE_MS = 1500;
