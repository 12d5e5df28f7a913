import { distinctBy } from "../../base/collections";
import { crypto } from "../../base/libraries";
import { counted, mapCode, plainText, prose, type Prose } from "../../base/prose";
import { placeOf, type Place, type Range } from "../../base/range";
import { isDownloaded } from "../../project/packages";
import { nameText } from "../../report/deployment-name";
import { SEVERITY_RANK, type Finding, type Related } from "../../report/finding";
import type { Pointer } from "../../rules/support/rule";
import { compareStrings } from "../../values/order";
import type { Baseline } from "../change/baseline";
import { byCause, directoryOf, siteOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Revision } from "../check/revision";
import type { Secrets } from "../secrets";
import { causesInData } from "./data-causes";
import type { DiagnosticGroup } from "./duplicates";
import { topicOf } from "./topic";
import type { Unchecked } from "./unchecked";

const MAX_LINKS_IN_CHAIN = 10;
const MAX_DEPLOYMENTS_SHOWN = 4;

/**
 * Turns the rules' diagnostics into findings, and keeps the text of the files that those point into.
 * Every finding passes through here, so this is where secrets are masked.
 */
export class FindingWriter {
  readonly sources = new Map<string, string>();
  private readonly uses = new Map<string, number>();

  constructor(
    private readonly secrets: Secrets,
    private readonly head: Revision,
    private readonly baseline?: Baseline,
  ) {}

  fromGroup(group: DiagnosticGroup): Finding {
    const { diagnostics, gates, more, cured = [] } = group;
    const [first] = diagnostics;
    const { rule, severity, cell, headline, detail, hint } = first;
    const topic = topicOf(group, this.secrets, this.head, this.baseline);
    const mask = (code: string): string => this.secrets.mask(code, topic);
    const fix = this.secrets.screen(group.fix, group.cause?.at ?? first.at, topic);
    const cause = fix && group.cause;
    const at = cause?.at ?? first.at;
    const parts = first.parts ? byCause(first.parts).map(([part]) => part) : [first];
    const [fingerprint = "", ...aliases] = [...parts, ...cured].toSorted(inSourceOrder).map((each) => {
      // A short secret could be guessed from its hash.
      const subject = each.subject && this.secrets.sources.touch(each.at) ? mask(each.subject) : each.subject;
      return this.fingerprint(`${directoryOf(each)} ${siteOf({ ...each, subject })}`);
    });
    const chain = (first.related ?? []).slice(0, MAX_LINKS_IN_CHAIN);
    const failures = [...(cause ? [first] : []), ...cured].map((each) => ({
      at: each.at,
      message: prose`${each.cell.source.address} fails here${each === first ? [] : [" for the same reason"]}`,
    }));
    const inData = first.culprits && !cause ? causesInData(first.culprits, cell) : [];
    [...(fix?.edits ?? []), ...(fix?.alternativeEdits ?? [])].forEach((edit) => this.place(edit));
    const finding: Finding = {
      rule: rule.id,
      severity,
      place: this.place(at),
      address: cell.source.address,
      headline: cause?.headline ?? headline,
      detail: prose`${cause ? prose`As a result, ${startingLower(headline)}. ` : []}${detail}${inOtherDeployments(diagnostics)}`,
      hint: cause ? undefined : hint,
      related: this.related([...chain, ...inData, ...failures, ...callsLeadingTo(first), ...more], at),
      deployments: distinctBy(
        diagnostics.flatMap(({ of }) => of.deployment?.name ?? []),
        nameText,
      ),
      fingerprint,
      ...(aliases.length > 0 && { aliases }),
      ...(cause && { failure: { place: this.place(first.at), headline } }),
      gates,
      fix: fix && { ...fix, destroys: fix.destroys.map(mask) },
    };
    return mapCode({ ...finding, ...(!group.fix && workaroundOf(diagnostics)) }, mask);
  }

  fromUnchecked({ at, hidesFile, ...written }: Unchecked): Finding {
    const wording = mapCode(written, (message) => this.secrets.maskQuotations(message, at));
    const fingerprint = this.fingerprint(`${at.path} ${wording.rule}`);
    const isHidden = hidesFile === true || wording.rule === "unchecked";
    const place = isHidden ? placeOf(at, this.secrets.sources.textOf(at.path)) : this.place(at);
    return { ...wording, place, address: "", related: [], deployments: [], fingerprint, gates: true };
  }

  private related(pointers: readonly Pointer[], own: Range): Related[] {
    const byPlace = new Map<string, Pointer>();
    for (const pointer of pointers.filter(({ at }) => at.path !== "" && !isDownloaded(at.path))) {
      const key = `${pointer.at.path}:${pointer.at.start}`;
      const known = byPlace.get(key);
      if (key !== `${own.path}:${own.start}`)
        byPlace.set(key, known && pointer.isCause ? { ...known, isCause: true } : (known ?? pointer));
    }
    return [...byPlace.values()].map(({ at, ...pointer }) => ({ place: this.place(at), ...pointer }));
  }

  place(range: Range): Place {
    const text = this.secrets.sources.masked(range.path);
    if (!this.secrets.sources.isWithheld(range.path)) this.sources.set(range.path, text);
    return placeOf(range, text);
  }

  private fingerprint(identity: string): string {
    const ordinal = this.uses.get(identity) ?? 0;
    this.uses.set(identity, ordinal + 1);
    return crypto().createHash("sha256").update(`${identity} ${ordinal}`).digest("hex").slice(0, 16);
  }
}

function inSourceOrder(a: TargetDiagnostic, b: TargetDiagnostic): number {
  return (
    SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] ||
    compareStrings(a.at.path, b.at.path) ||
    a.at.start - b.at.start
  );
}

function startingLower(sentence: Prose): Prose {
  const start = sentence.findIndex((part) => part !== "");
  return sentence.map((part, position) =>
    position === start && typeof part === "string" ? part.replace(/^./, (first) => first.toLowerCase()) : part,
  );
}

function inOtherDeployments([first, ...others]: DiagnosticGroup["diagnostics"]): Prose {
  const same = plainText(first.brief ?? []);
  const clauses = others.flatMap(({ brief, of: { deployment } }) =>
    brief && deployment && plainText(brief) !== same ? [prose` In ${nameText(deployment.name)} ${brief}.`] : [],
  );
  if (clauses.length === 0 || !first.of.deployment) return [];
  const unlisted = clauses.length - MAX_DEPLOYMENTS_SHOWN;
  const rest = unlisted > 0 ? prose` It strikes ${[counted(unlisted, "more deployment")]}.` : [];
  return prose` That is in ${nameText(first.of.deployment.name)}.${clauses.slice(0, MAX_DEPLOYMENTS_SHOWN).flat()}${rest}`;
}

function workaroundOf(diagnostics: DiagnosticGroup["diagnostics"]): Pick<Finding, "hint" | "commands"> | undefined {
  const all = diagnostics.flatMap(({ workaround, of }) =>
    workaround && of.deployment ? [{ ...workaround, deployment: of.deployment.name }] : [],
  );
  return (
    all[0] && {
      hint: all[0].hint,
      commands: all.map(({ deployment, commands }) => ({ deployment, lines: commands })),
    }
  );
}

function callsLeadingTo({ cell }: TargetDiagnostic): Pointer[] {
  return cell.instance.callers.map(({ block: { declaration } }) => ({
    at: declaration.block.labelsRange,
    message: prose`reached through ${declaration.address}`,
  }));
}

export function worstFirst(a: Finding, b: Finding): number {
  return (
    SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] ||
    compareStrings(a.place.path, b.place.path) ||
    a.place.line - b.place.line ||
    a.place.column - b.place.column ||
    compareStrings(plainText(a.headline), plainText(b.headline))
  );
}
