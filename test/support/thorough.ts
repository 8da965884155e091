/** Of two sizes for a sweep, the first is for `npm test`, and the second for `npm run test:thorough`. */
export const sized = (quick, thorough) => (process.env.VPCAB_THOROUGH ? thorough : quick);
