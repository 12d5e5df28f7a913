variable "grants" {
  type = list(object({ team = string, user = string, role = string }))
}

resource "terraform_data" "grant" {
  for_each = { for grant in var.grants : "${grant.team}/${grant.user}" => grant }
  input    = each.value.role
}
