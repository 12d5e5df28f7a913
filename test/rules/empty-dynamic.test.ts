import { testRule } from "../support/rule";

const group = (more = "", loop = "for_each = var.ports") => `variable "ports" {
  type    = list(number)
  default = []
}

resource "aws_security_group" "web" {
  dynamic "ingress" {
    ${loop}

    content {
      from_port = ingress.value # the only port
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }
${more}}
`;
const emptied = (main) => ({ "main.tf": main, "terraform.tfvars": "ports = []\n" });

testRule("empty-dynamic", {
  accepts: {
    "a library's empty default": group(),
    "a sibling block that remains": emptied(group('ingress {\nfrom_port = 1\nto_port = 1\nprotocol = "tcp"\n}\n')),
    "a list that is ignored on purpose": emptied(group("lifecycle {\nignore_changes = [ingress]\n}\n")),
    "standalone rules": emptied(
      `${group()}resource "aws_security_group_rule" "ssh" {\n  security_group_id = aws_security_group.web.id\n}\n`,
    ),
    "an older provider": emptied(
      `${group()}terraform {\n  required_providers {\n    aws = { version = "~> 4.0" }\n  }\n}\n`,
    ),
    "a true nested block": emptied(
      'variable "ports" {}\nresource "aws_instance" "web" {\n  dynamic "credit_specification" {\n    for_each = var.ports\n    content {}\n  }\n}\n',
    ),
  },
  reports: {
    "a tag that is ignored, and is named like the list": {
      source: emptied(
        group('  lifecycle {\n    ignore_changes = [tags["ingress"]]\n  }\n', "[|for_each = var.ports|]"),
      ),
      severity: "warning",
      safety: "unsafe",
    },
    "standalone rules of a group whose name starts the same": {
      source: emptied(
        `${group("", "[|for_each = var.ports|]")}resource "aws_security_group" "web2" {}\nresource "aws_security_group_rule" "ssh" {\n  security_group_id = aws_security_group.web2.id\n}\n`,
      ),
      severity: "warning",
      safety: "unsafe",
    },
    "a list that the root's values leave empty": {
      source: emptied(group("", "[|for_each = var.ports|]")),
      severity: "warning",
      related: ["terraform.tfvars:1 this is empty"],
      safety: "unsafe",
      effect: "managed somewhere else",
    },
    "a change that falls back to the empty default": {
      base: { "main.tf": group(), "terraform.tfvars": "ports = [22]\n" },
      source: { "main.tf": group(), "terraform.tfvars": "" },
      severity: "warning",
    },
  },
});
