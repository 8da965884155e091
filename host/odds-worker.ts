// The task of the thread of odds-thread.ts.
export { scheduleOddsOf as default } from '../core/math/schedule-odds.ts';
