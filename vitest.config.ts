import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These run the source alone, so their files can share a process, and load it once. */
const IN_PROCESS = 'test/{config,core,hardware,locales,renderer,simulation}/**/*.test.ts';
const LIMITS = { testTimeout: 120_000, hookTimeout: 120_000 };

/** The long tests go first, so that none is left to run alone at the end. */
class ProgramsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ project }: TestSpecification): number => (project.name === 'programs' ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: ProgramsFirst },
    projects: [
      { test: { name: 'programs', include: ['test/**/*.test.ts'], exclude: [IN_PROCESS], ...LIMITS } },
      { test: { name: 'source', include: [IN_PROCESS], isolate: false, ...LIMITS } },
    ],
  },
});
