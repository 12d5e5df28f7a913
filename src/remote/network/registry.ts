import type { RegistryAddress } from "../support/address";
import { DownloadError } from "../support/failure";
import { isPublicUrl, untrustedHostError } from "../support/trust";
import type { CliConfig } from "./cli-config";
import type { Context } from "./context";
import type { HttpResponse } from "./http";
import { locationAt, type Location } from "./location";

/** One module of a registry. */
export interface Registry {
  versions(): Promise<string[]>;
  locate(version: string): Promise<Location>;
}

export async function openRegistry(
  context: Context,
  config: CliConfig,
  { host, module }: RegistryAddress,
): Promise<Registry> {
  // The source's host chooses the token, wherever that host keeps its API.
  const token = context.access === "trusted" ? config.tokens.get(host) : undefined;
  const get = (url: URL): Promise<HttpResponse> =>
    context.http.get(context, { url, authorization: token && `Bearer ${token}` });
  const discovery = new URL(`https://${host}/.well-known/terraform.json`);

  const base = await context.once(`discovery ${host}`, async () => {
    // A `host` block is the user's own word on where a registry is, so it holds for public packages too.
    const configured = config.moduleServices.get(host);
    if (configured !== undefined) return serviceUrl(configured, discovery);
    const response = await get(discovery);
    const url = serviceUrl(field(jsonOf(response), "modules.v1"), response.url);
    if (context.access === "public" && !isPublicUrl(url)) throw untrustedHostError(host, url.host);
    return url;
  });

  return {
    versions: () =>
      context.once(`versions ${host}/${module}`, async () => {
        const modules = field(jsonOf(await get(new URL(`${module}/versions`, base))), "modules");
        const versions = field(field(modules, "0"), "versions");
        if (!Array.isArray(versions)) throw new DownloadError("bad-response", `${host} sent no list of versions`);
        return versions.map((each) => field(each, "version")).filter((version) => typeof version === "string");
      }),

    async locate(version) {
      const response = await get(new URL(`${module}/${version}/download`, base));
      // OpenTofu's registry answers in the body, and Terraform's in a header.
      const inBody = field(jsonOf(response), "location");
      return locationAt(response.url, typeof inBody === "string" ? inBody : response.header("x-terraform-get"));
    },
  };
}

function serviceUrl(written: unknown, from: URL): URL {
  const url = typeof written === "string" && URL.canParse(written, from.href) ? new URL(written, from) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new DownloadError("bad-response", `${from.host} is not a module registry`);
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

function jsonOf({ body }: HttpResponse): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}
