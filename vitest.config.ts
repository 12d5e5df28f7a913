import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "test/support/build-directory.ts",
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "node",
          setupFiles: "test/support/fix-warnings.ts",
          include: ["{src,test}/**/*.test.ts"],
          exclude: ["test/terraform/**"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      // Needs `terraform` and `terragrunt` on PATH, and the programs that TFLOOP_ACT and TFLOOP_NODE24 name. .ci/run provides them.
      {
        test: {
          name: "terraform",
          setupFiles: "test/support/fix-warnings.ts",
          include: ["test/terraform/**/*.test.ts"],
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
