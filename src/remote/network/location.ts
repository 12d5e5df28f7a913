import { DownloadError } from "../support/failure";
import { archiveAuthorization } from "./archive";
import type { Context } from "./context";

/** A server's word on where a package is. */
export interface Location {
  /** May hold credentials. */
  readonly source: string;
  readonly from: URL;
}

export function locationAt(from: URL, source: string | undefined): Location {
  if (!source) throw new DownloadError("bad-response", `${from.host} does not say where the package is`);
  return { from, source: /^\.{0,2}\//.test(source) ? new URL(source, from).href : source };
}

/** A URL that is no archive names the source in a header, or in `<meta name="terraform-get" content="…">`. */
export async function askForLocation(context: Context, address: URL): Promise<Location> {
  const url = new URL(address);
  url.search += `${url.search && "&"}terraform-get=1`;
  const response = await context.http.get(context, { url, authorization: archiveAuthorization(context, url) });
  return locationAt(response.url, response.header("x-terraform-get") ?? metaContent(response.body.toString()));
}

function metaContent(page: string): string | undefined {
  const tag = page.match(/<meta\s[^<>]*>/gi)?.find((each) => /\sname=["']?terraform-get["'\s]/i.test(each));
  return /\scontent=(["'])(.*?)\1/i.exec(tag ?? "")?.[2]?.replaceAll("&amp;", "&");
}
