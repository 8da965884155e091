/** The format in which the log, the wallet and the shelf file are written. */
export const LEDGER_FORMAT = 2;

/** The journal, the holds, the bank file, the reserve and the folder's stamp are the same in every ledger format. */
export const PLAIN_FORMAT = 1;
