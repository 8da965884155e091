import { describeProgram } from '../../host/program.ts';

/** Which program worked out a set of figures. The digest is null in a checkout that is not built. */
export interface ProgramStamp {
  readonly version: string;
  readonly digest: string | null;
}

export const programStamp = (): Promise<ProgramStamp> =>
  describeProgram().then(({ version, digest }) => ({ version, digest }));

export const programLine = ({ version, digest }: ProgramStamp): string =>
  `Program: vpcab ${version}, SHA-256 digest ${digest ?? 'unknown'}`;
