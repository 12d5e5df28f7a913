import { info, setFailed, warning } from "@actions/core";
import { context } from "@actions/github";
import { analyze, RULE_IDS } from "../analysis";
import { plainText } from "../base/prose";
import { UsageError } from "../base/usage-error";
import { startHcl2json } from "../hcl/parser/hcl2json";
import { uncheckedSentence } from "../output/coverage";
import { tally } from "../output/markdown/report";
import { visibleLines } from "../output/visible";
import { gatingFindings } from "../report/report";
import { ConfigError } from "../settings/config";
import { CONFIG_NAME, loadConfig } from "../settings/load-config";
import { authenticateGit, checkoutDirectory } from "./checkout";
import { eventOf, type Payload } from "./event";
import { readInputs } from "./inputs";
import { annotate, annotateConfig, setOutputs, writeJobSummary, writeSarifFile } from "./job";
import { instanceName } from "./marker";
import { connect } from "./octokit";
import { publish } from "./publish";
import { PullRequest } from "./pull-request";
import { readRevisions } from "./revisions";

/** A run that could not look at the code fails, whatever `fail-on` says. */
export async function run(): Promise<void> {
  try {
    await check();
  } catch (error) {
    if (error instanceof ConfigError) annotateConfig(error);
    const stack = error instanceof Error ? error.stack : undefined;
    setFailed(visibleLines(error instanceof UsageError ? error.message : `tfloop crashed: ${stack ?? String(error)}`));
  }
}

async function check(): Promise<void> {
  const { token, paths, varFiles, config: chosenConfig, failOn, comment, download, sarifFile } = readInputs();
  const { repo: repository, serverUrl, apiUrl } = context;
  const event = eventOf(context.payload as Payload);
  const octokit = connect(apiUrl, token);
  const checkout = checkoutDirectory();
  authenticateGit(serverUrl, token);

  // HashiCorp's parser will read the changed files, and can load while they are fetched.
  if (event.kind !== "audit") startHcl2json();
  const { head, tree, change } = await readRevisions(event, checkout, octokit, repository);
  const configPath = chosenConfig ?? CONFIG_NAME;
  const configFile = { path: configPath, name: configPath, required: chosenConfig !== undefined };
  const { config, notes } = await loadConfig(configFile, RULE_IDS, tree, change?.base);
  const remote = { download, job: { serverUrl, token } };
  const report = await analyze(tree, { paths, varFiles, config, remote }, change);

  const view = {
    failOn,
    filesUrl: `${serverUrl}/${repository.owner}/${repository.repo}/blob/${head}`,
    scope: [...paths.filter((path) => path !== "."), ...varFiles, ...(chosenConfig ? [chosenConfig] : [])],
  };
  const review = { ...view, report, head, notes, instance: instanceName(paths, varFiles, chosenConfig) };
  const posts = comment && event.kind === "pull-request";
  const trouble = posts
    ? await publish(new PullRequest(octokit, repository, event.number), review, event.baseBranch)
    : undefined;

  // The runner keeps the first ten annotations of each level, so these go first.
  const allNotes = trouble ? [...notes, trouble] : notes;
  for (const note of allNotes) warning(visibleLines(plainText(note)));
  report.findings.forEach(annotate);
  const failed = report.unchecked?.filter((each) => each.reason === "module" && each.cause !== "not-cached") ?? [];
  for (const each of failed) info(visibleLines(plainText(uncheckedSentence(each))));
  setOutputs(report);
  await writeJobSummary(report, { ...view, notes: allNotes });
  if (sarifFile !== undefined) writeSarifFile(checkout, sarifFile, report);

  const adjective = change ? "new" : "";
  const gating = tally(gatingFindings(report, failOn), adjective);
  if (gating) setFailed(`tfloop found ${gating}.`);
  else info(`tfloop found ${tally(report.findings, adjective) ?? "nothing to report"}. The check passes.`);
}
