import { prose, type Prose } from "../base/prose";
import type { Finding } from "../report/finding";

/** How a team that accepts a finding silences it. One about a whole file cannot be ignored. */
export function howToIgnore({ rule, severity, address, place }: Finding): Prose | undefined {
  if (severity === "notice" || address === "") return undefined;
  if (place.path.endsWith(".json"))
    return prose`JSON has no comments, so to accept this, list the file under ${"exclude"} in ${".tfloop.yml"}.`;
  return prose`To accept this, put ${`# tfloop-ignore: ${rule} -- reason`} above line ${place.line} of ${place.path}.`;
}
