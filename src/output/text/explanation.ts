import { counted } from "../../base/prose";
import type { ExplainedElement, ExplainedLoop, Explanation } from "../../report/explanation";
import { visible } from "../visible";
import { proseLine, type Terminal } from "./terminal";

interface Branch {
  readonly label: string;
  readonly children: readonly Branch[];
}

export function explanationText({ loops, instances }: Explanation, terminal: Terminal): string {
  const trees = loops.map((loop) => treeLines(loopBranch(loop, terminal), terminal).join("\n"));
  const isPartial = loops.some(({ outcome }) => outcome !== "expanded");
  const total = `${counted(instances.length, "resource instance")}${isPartial ? ", besides those of the loops that did not expand" : ""}.`;
  return `${[...trees, loops.length > 0 ? total : `No loops. ${total}`].join("\n\n")}\n`;
}

function loopBranch(loop: ExplainedLoop, terminal: Terminal): Branch {
  const { kind, address, place, elements } = loop;
  const name = terminal.paint("bold", kind === "dynamic" ? `dynamic "${visible(address)}"` : visible(address));
  const at = terminal.paint("dim", `${visible(place.path)}:${place.line}`);
  const branches = elements.map((element) => elementBranch(element, terminal));
  if (kind === "single") return { label: `${name}  ${at}`, children: branches.flatMap(({ children }) => children) };
  const reason = loop.reason ? [{ label: proseLine(loop.reason, terminal), children: [] }] : [];
  return { label: `${name}  ${outcomeOf(loop, terminal)}  ${at}`, children: [...reason, ...branches] };
}

function outcomeOf({ kind, outcome, elements }: ExplainedLoop, terminal: Terminal): string {
  const loop = kind === "dynamic" ? "" : `${kind}: `;
  if (outcome === "fails") return loop + terminal.paint("red", "fails");
  if (outcome === "undecided") return loop + terminal.paint("yellow", "not decided");
  return loop + counted(elements.length, kind === "dynamic" ? "block" : "instance");
}

function elementBranch(element: ExplainedElement, terminal: Terminal): Branch {
  const key = terminal.paint("cyan", `[${visible(element.key ?? "")}]`);
  const longest = Math.max(0, ...element.arguments.map(({ name }) => name.length));
  return {
    label: element.value === undefined ? key : `${key} ${terminal.paint("dim", "=>")} ${visible(element.value)}`,
    children: [
      ...element.arguments.map(({ name, value }) => ({
        label: visible(`${name.padEnd(longest)} = ${value}`),
        children: [],
      })),
      ...element.blocks.map((block) => loopBranch(block, terminal)),
    ],
  };
}

function treeLines({ label, children }: Branch, terminal: Terminal): string[] {
  const below = children.flatMap((child, index) => {
    const [fork, trunk] = index === children.length - 1 ? ["└─", "  "] : ["├─", "│ "];
    return treeLines(child, terminal).map((line, row) => `${terminal.paint("dim", row === 0 ? fork : trunk)} ${line}`);
  });
  return [label, ...below];
}
