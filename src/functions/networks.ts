import { ipaddr } from "../base/libraries";
import { prose } from "../base/prose";
import { STRING, listType } from "../values/type";
import { string, type Value } from "../values/value";
import { decimalOf, integerOf, textList, textOf } from "./arguments";
import { giveUp, reject } from "./rejection";
import { NUMERIC, TEXT, type Call, type Family } from "./signature";

interface Network {
  readonly first: bigint;
  readonly prefix: number;
  /** 32 or 128. */
  readonly bits: number;
}

const sizeOf = (bits: number): bigint => 1n << BigInt(bits);

function bytesOf(address: string): number[] | undefined {
  // Terraform reads an octet with a leading zero as decimal, and ipaddr.js as octal.
  const decimal = address.replace(/\b0+(?=\d)/g, "");
  if (ipaddr().IPv4.isValidFourPartDecimal(decimal)) return ipaddr().IPv4.parse(decimal).toByteArray();
  if (address.includes(":") && /[.%]|[\da-f]{5}/i.test(address)) giveUp();
  return ipaddr().IPv6.isValid(address) ? ipaddr().IPv6.parse(address).toByteArray() : undefined;
}

function parseNetwork(cidr: Value): Network {
  const [, address = "", length] = /^([^/]+)\/(\d+)$/.exec(textOf(cidr)) ?? [];
  const [bytes, prefix] = [bytesOf(address), Number(length)];
  if (bytes === undefined || prefix > bytes.length * 8) reject(prose`this is not an address in CIDR notation`, 0);
  const bits = bytes.length * 8;
  const given = bytes.reduce((total, byte) => total * 256n + BigInt(byte), 0n);
  return { first: given - (given % sizeOf(bits - prefix)), prefix, bits };
}

function addressText(address: bigint, bits: number): string {
  const parsed = ipaddr().fromByteArray([...Buffer.from(address.toString(16).padStart(bits / 4, "0"), "hex")]);
  if (!(parsed instanceof ipaddr().IPv6)) return parsed.toString();
  return parsed.isIPv4MappedAddress() ? giveUp() : parsed.toRFC5952String();
}

function bigIntegerOf(value: Value, argument: number): bigint {
  const decimal = decimalOf(value);
  return decimal.isInteger() ? BigInt(decimal.toFixed()) : reject(prose`it takes a whole number here`, argument);
}

function longerPrefix({ prefix, bits }: Network, newBits: number, argument: number): number {
  if (prefix + newBits > bits) reject(prose`the prefix would be longer than the address's ${bits} bits`, argument);
  return prefix + newBits;
}

function cidrhost(_: Call, cidr: Value, position: Value): Value {
  const { first, prefix, bits } = parseNetwork(cidr);
  const [host, size] = [bigIntegerOf(position, 1), sizeOf(bits - prefix)];
  if (host >= size || host < -size) reject(prose`the network has no host with this number`, 1);
  return string(addressText(first + (host < 0n ? size + host : host), bits));
}

function cidrnetmask(_: Call, cidr: Value): Value {
  const { prefix, bits } = parseNetwork(cidr);
  if (bits !== 32) reject(prose`only an IPv4 network has a netmask`, 0);
  return string(ipaddr().IPv4.subnetMaskFromPrefixLength(prefix).toString());
}

function cidrsubnet(_: Call, cidr: Value, extension: Value, position: Value): Value {
  const network = parseNetwork(cidr);
  const [newBits, index] = [integerOf(extension, 1), bigIntegerOf(position, 2)];
  if (newBits < 0 || index < 0n) giveUp();
  const prefix = longerPrefix(network, newBits, 1);
  if (index >= sizeOf(newBits)) reject(prose`the new bits are too few for a subnet with this number`, 2);
  return string(`${addressText(network.first + index * sizeOf(network.bits - prefix), network.bits)}/${prefix}`);
}

function cidrsubnets(_: Call, cidr: Value, ...extensions: Value[]): Value {
  const network = parseNetwork(cidr);
  const end = network.first + sizeOf(network.bits - network.prefix);
  let free = network.first;
  const subnets = extensions.map((extension, i) => {
    const newBits = integerOf(extension, i + 1);
    if (newBits < 1 || newBits > 32) reject(prose`a subnet must add between 1 and 32 bits`, i + 1);
    const prefix = longerPrefix(network, newBits, i + 1);
    const size = sizeOf(network.bits - prefix);
    const first = ((free + size - 1n) / size) * size;
    free = first + size;
    if (free > end) reject(prose`the network has no room left for this subnet`, i + 1);
    return `${addressText(first, network.bits)}/${prefix}`;
  });
  return textList(subnets);
}

export const networks: Family = {
  cidrhost: { parameters: [TEXT, NUMERIC], returns: STRING, run: cidrhost },
  cidrnetmask: { parameters: [TEXT], returns: STRING, run: cidrnetmask },
  cidrsubnet: { parameters: [TEXT, NUMERIC, NUMERIC], returns: STRING, run: cidrsubnet },
  cidrsubnets: { parameters: [TEXT], rest: NUMERIC, returns: listType(STRING), run: cidrsubnets },
};
