import { groupBy } from "../../base/collections";
import { counted, listOf, prose, type Prose } from "../../base/prose";
import { nameText } from "../../report/deployment-name";
import type { DeploymentList, ListedDeployment } from "../../report/deployments";
import { visible } from "../visible";
import { paragraph, type Style, type Terminal } from "./terminal";

const CERTAINTY: Readonly<Record<ListedDeployment["certainty"], { text: string; style: Style }>> = {
  stated: { text: "Stated:", style: "green" },
  inferred: { text: "Inferred:", style: "green" },
  guess: { text: "Guessed:", style: "yellow" },
};

export function deploymentsText({ deployments, unchecked }: DeploymentList, terminal: Terminal): string {
  if (deployments.length + unchecked.length === 0) return "No deployments. No directory here holds a root module.\n";
  const directories = groupBy(deployments, ({ directory }) => directory);
  const blocks = [...directories.values()].map((same) => same.flatMap((each) => linesOf(each, terminal)).join("\n"));
  for (const { directory, source, reason } of unchecked) {
    const why = source === undefined ? prose`${reason}.` : prose`its source is ${source}, and ${reason}.`;
    const lines = paragraph(why, terminal, "  ", { text: "Not checked:", style: "yellow" });
    blocks.push([terminal.paint("bold", visible(directory)), ...lines].join("\n"));
  }
  const where = counted(directories.size, "directory", "directories");
  return `${[...blocks, `${counted(deployments.length, "deployment")} in ${where}.`].join("\n\n")}\n`;
}

function linesOf({ name, certainty, reason, holdsState, opaque }: ListedDeployment, terminal: Terminal): string[] {
  const state: Prose = holdsState ? [] : prose` It is an example or a test, and holds no state.`;
  return [
    terminal.paint("bold", visible(nameText(name))),
    ...paragraph(prose`${reason}${state}`, terminal, "  ", CERTAINTY[certainty]),
    ...opaque.flatMap((each) =>
      paragraph(prose`${listOf(each.variables)}. ${each.reason}`, terminal, "  ", { text: "Opaque:", style: "dim" }),
    ),
  ];
}
