export interface Limits {
  /** How long a server may stay silent. */
  readonly silenceMs: number;
  readonly packageMs: number;
  /** For all the downloads of a run. */
  readonly runMs: number;
  /** For one package, as it is sent and as it is unpacked. */
  readonly packageBytes: number;
  readonly packageFiles: number;
  /** For all that a run unpacks. */
  readonly runBytes: number;
  /** Packages may call each other without end. */
  readonly runPackages: number;
}

export const DEFAULT_LIMITS: Limits = {
  silenceMs: 15_000,
  packageMs: 120_000,
  runMs: 300_000,
  packageBytes: 250e6,
  packageFiles: 50_000,
  runBytes: 2_000e6,
  runPackages: 500,
};
