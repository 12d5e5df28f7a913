import { prose, type Prose } from "../base/prose";
import type { UncheckedFile } from "../report/report";

export const UNCHECKED_TITLE = "Not checked";

const REASONS: Readonly<Record<UncheckedFile["reason"], Prose>> = {
  syntax: prose`cannot be read, as at the base. Nothing in it was checked.`,
  "file-limit": prose`is past a limit, as at the base. Nothing in it was checked.`,
  "evaluation-limit": prose`takes evaluation past a limit, as at the base. The modules that stop there were not checked.`,
  encrypted: prose`is encrypted. Nothing that rests on its contents was checked.`,
  template: prose`looks like an example or a template, so its values were not checked.`,
};

export function uncheckedSentence({ path, reason }: UncheckedFile): Prose {
  return prose`${path} ${REASONS[reason]}`;
}
