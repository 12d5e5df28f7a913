// May run inside a network namespace, where the server has to live too. Prints what happened as JSON.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { faulty } from "../github/terraform-text";
import { eventOn, type EventName } from "../support/github/events";
import { HostedPull } from "../support/github/hosted-pull";
import { BASE_BRANCH, gitIn, Origin } from "../support/github/origin";
import { GitHubServer, REPOSITORY } from "../support/github/server";

const WORKFLOW = `
on: [pull_request, workflow_dispatch]
jobs:
  tfloop:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: tfloop
        uses: ./.github/tfloop
        with:
          download: false
      - if: always()
        run: |
          echo "errors=\${{ steps.tfloop.outputs.errors }} warnings=\${{ steps.tfloop.outputs.warnings }}"
          cat "\${{ steps.tfloop.outputs.report-file }}"
`;

// act ignores `runs.using` and takes the first node on PATH, so the action's own process has to tell.
const TELL_VERSION = "--import=data:text/javascript,console.log(process.argv[1],process.version)";

const [act, event, action, scratch] = process.argv.slice(2);
const origin = new Origin(join(scratch, "origin"), { "old/main.tf": faulty("old") });
origin.commit({ "new/main.tf": faulty("new") });
const pull = new HostedPull(origin);
const github = new GitHubServer(pull);
await github.start();

const { payload, sha } = eventOn(origin, event as EventName, origin.sha(BASE_BRANCH));
const workspace = join(scratch, "workspace");
gitIn(scratch, "init", workspace);
gitIn(workspace, "remote", "add", "origin", `${github.url}/${REPOSITORY}`);
gitIn(workspace, "fetch", "--depth=1", origin.directory, sha);
gitIn(workspace, "checkout", "-b", "work", sha);
cpSync(action, join(workspace, ".github/tfloop"), { recursive: true });
writeFileSync(join(scratch, "workflow.yml"), WORKFLOW);
writeFileSync(join(scratch, "event.json"), JSON.stringify(payload));

const variables = {
  GITHUB_REPOSITORY: REPOSITORY,
  GITHUB_SERVER_URL: github.url,
  GITHUB_API_URL: github.apiUrl,
  GITHUB_GRAPHQL_URL: `${github.apiUrl}/graphql`,
  NODE_OPTIONS: TELL_VERSION,
};
const args = [
  [event, "--workflows", join(scratch, "workflow.yml"), "--eventpath", join(scratch, "event.json")],
  ["--platform", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-", "--action-offline-mode"],
  ["--no-cache-server", "--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"],
  ["--secret", `GITHUB_TOKEN=${github.token.secret}`],
  ...Object.entries(variables).map(([name, value]) => ["--env", `${name}=${value}`]),
];
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  ACT_DISABLE_VERSION_CHECK: "1",
  DOCKER_HOST: `unix://${scratch}/no-docker.sock`,
};
const child = spawn(act, args.flat(), { cwd: workspace, env });
const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
github.stop();

const violations = github.violations.map(String);
console.log(JSON.stringify({ exitCode: child.exitCode, log: stdout + stderr, threads: pull.threads, violations }));
