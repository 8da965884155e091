export interface LineSettings {
  readonly baud: number;
  readonly dataBits: 7 | 8;
  readonly parity: 'none' | 'even' | 'space';
  readonly flow?: 'none' | 'xonxoff' | 'rtscts';
}

/** Why a port cannot be used, in words for staff. */
export interface PortProblem {
  readonly cause: string;
  readonly remedy: string;
}

export interface PortListener {
  data(bytes: Uint8Array): void;
  /** The connection broke. It is not called after `close`. */
  closed(problem: PortProblem): void;
}

export interface Connection {
  write(bytes: Uint8Array): void;
  close(): Promise<void>;
}

export type Opened = { readonly connection: Connection } | { readonly problem: PortProblem };

/** One end of a serial line. It can be opened again after it has been closed or has broken. */
export interface Port {
  readonly name: string;
  /** Never rejects. The listener hears nothing before the result is known. */
  open(line: LineSettings, listener: PortListener): Promise<Opened>;
}

export const disconnected = (name: string): PortProblem => ({
  cause: `${name} is disconnected.`,
  remedy: 'Check the cable and the USB adapter. The port is opened again by itself.',
});
