import { memoizedWeakly } from "../base/memoized";

/** How git-crypt, Ansible Vault, age and PGP begin a file, and OpenSSL, which transcrypt uses. */
const HEADER =
  /^(\0GITCRYPT\0|\$ANSIBLE_VAULT;|age-encryption\.org\/|-----BEGIN (AGE ENCRYPTED FILE|PGP MESSAGE)|U2FsdGVkX1)/;
/** SOPS keeps a file's format, and adds an encrypted checksum to it. */
const SOPS_CHECKSUM = /(?<![a-z])mac"?\s*[:=]\s*["']?ENC\[AES256_GCM,/;

/** The pipeline decrypts such a file, so Terraform reads other bytes than we do. */
export function isEncrypted(text: string): boolean {
  return HEADER.test(text) || (text.includes("ENC[AES256_GCM,") && SOPS_CHECKSUM.test(text));
}

/** A data file may be a large archive, which is not worth decoding whole. */
const MAX_BYTES_SEARCHED = 4 * 1024 * 1024;

export const areEncrypted = memoizedWeakly((bytes: Buffer): boolean =>
  isEncrypted(bytes.toString("latin1", 0, MAX_BYTES_SEARCHED)),
);
